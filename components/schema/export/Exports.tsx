import type { ReactNode } from 'react';
import { RequestStatus } from '../../ui/RequestStatus';
import { saveFile } from '../../ui/save-file';
import type { Format } from '../../worker/schema/export';
import type { Subject } from '../../worker/schema/subject';
import { useTask } from '../use-task';
import type { InputFacts } from '../workspace/workspace';

const OFFERS = {
  markdown: ['Markdown', 'For a pull request or a ticket.'],
  csv: ['CSV', 'A row for each column, for a spreadsheet.'],
  json: ['JSON', 'Everything, for a program.'],
  saved: ['Saved review', 'The catalog, route and decisions. It opens here and on the command line.'],
} as const satisfies Partial<Record<Format, unknown>>;

interface Props {
  readonly subject: Subject;
  readonly input: InputFacts;
  readonly formats: readonly (keyof typeof OFFERS)[];
}

export function Exports({ subject, input, formats }: Props): ReactNode {
  const [request, start] = useTask('schemaExport', ({ file }) => saveFile(file.name, file));
  return (
    <div className="space-y-2">
      {formats.map((format) => (
        <p key={format} className="flex items-center gap-3">
          <button
            type="button"
            className="button w-30 justify-center"
            onClick={() => start({ ...subject, ...input, format })}
          >
            {OFFERS[format][0]}
          </button>
          <span className="text-xs text-soft">{OFFERS[format][1]}</span>
        </p>
      ))}
      <RequestStatus request={request} />
    </div>
  );
}
