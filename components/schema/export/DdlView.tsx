import { type ReactNode, useMemo } from 'react';
import type { Workspace } from '../workspace/workspace';
import { SqlExport } from './SqlExport';

export function DdlView({ subject, input: { problems } }: Workspace): ReactNode {
  const input = useMemo(() => ({ ...subject, problems, format: 'ddl' as const }), [subject, problems]);
  return (
    <div className="flex grow flex-col gap-2 p-4">
      <p className="text-soft">The tables as the tool would create them, with the findings as comments.</p>
      <SqlExport label="destination DDL" input={input} className="min-h-80 grow" />
    </div>
  );
}
