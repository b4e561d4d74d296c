import type { Recording } from '../../../lib/model/recording';
import { type Comparison, compareRecording, describeDifference, modelledRoute } from '../../../lib/probe/compare';
import { loadRoute } from '../load';
import { withPostgres } from '../postgres';

export interface CompareRequest {
  readonly recording: Recording;
  readonly tool: string;
}

export async function handle({
  recording,
  tool,
}: CompareRequest): Promise<Omit<Comparison, 'differences'> & { readonly differences: string[] }> {
  const route = await loadRoute(modelledRoute(recording, { tool }));
  const comparison = await compareRecording(recording, route, {
    readMany: (...given) => withPostgres((postgres) => postgres.readMany(...given)),
  });
  return { ...comparison, differences: comparison.differences.map(describeDifference) };
}
