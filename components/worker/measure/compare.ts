import type { Recording } from '../../../lib/model/recording';
import { type Comparison, compareRecording, describeDifference, modelledRoute } from '../../../lib/probe/compare';
import { withPostgres } from '../postgres';

export interface CompareRequest {
  readonly recording: Recording;
  readonly tool: string;
}

export async function handle({
  recording,
  tool,
}: CompareRequest): Promise<Omit<Comparison, 'differences'> & { readonly differences: string[] }> {
  const comparison = await compareRecording(recording, modelledRoute(recording, { tool }), {
    readMany: (...given) => withPostgres((postgres) => postgres.readMany(...given)),
  });
  return { ...comparison, differences: comparison.differences.map(describeDifference) };
}
