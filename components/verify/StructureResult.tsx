import type { ReactNode } from 'react';
import type { StructureVerification } from '../../lib/verify';
import { structureSummary } from '../../lib/verify/wording';
import { Card, List, Outcome } from './parts';

export function StructureResult({ result }: { readonly result: StructureVerification }): ReactNode {
  return (
    <>
      <Outcome summary={structureSummary(result)} {...result} />
      {result.differences.length > 0 && (
        <Card title="Differences">
          <List
            label="Differences"
            header={['Table or column', 'Difference', 'What would explain it']}
            items={result.differences}
            size={50}
            cells={({ table, column, message, setting, cause }) => [
              column ? `${table}.${column}` : table,
              message,
              setting
                ? `The setting ${setting.name}=${setting.value}`
                : cause
                  ? `The finding ${cause}`
                  : 'Nothing that we know',
            ]}
          />
        </Card>
      )}
    </>
  );
}
