import { writeIndex } from './recordings';

await writeIndex();
