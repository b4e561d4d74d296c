// Importing this file loads every tool at once, so that nothing afterwards has to wait for one.

import { artie } from './artie';
import { cloudquery } from './cloudquery';
import { peerdb } from './peerdb';
import { procopy } from './procopy';
import { addTool } from './registry';
import { rivery } from './rivery';

addTool(peerdb);
addTool(artie);
addTool(cloudquery);
addTool(rivery);
addTool(procopy);
