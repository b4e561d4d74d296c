import { PHASE_DEVELOPMENT_SERVER } from 'next/constants.js';
import { bundleWorker } from './components/worker/bundle.js';

/** @type {(phase: string) => Promise<import('next').NextConfig>} */
export default async function config(phase) {
  const developing = phase === PHASE_DEVELOPMENT_SERVER;
  // Next reads this file in several processes, which inherit the variable.
  process.env.TYPEATLAS_WORKER ??= await bundleWorker(developing);
  return {
    output: 'export',
    // Relative addresses let one export be served from any folder.
    assetPrefix: developing ? undefined : '.',
    env: { TYPEATLAS_WORKER: process.env.TYPEATLAS_WORKER },
    // Without this and `agentUpgrade`, `next dev` writes an AGENTS.md.
    agentRules: false,
    experimental: {
      agentUpgrade: false,
      // With nesting, each copy of the tools' registry counts on the chunks that were loaded beside it. The first copy to
      // arrive is used, so a tool could start before its code was there.
      turbopackClientSideNestedAsyncChunking: false,
    },
    // `npm run typecheck` does it, for the whole project.
    typescript: { ignoreBuildErrors: true },
  };
}
