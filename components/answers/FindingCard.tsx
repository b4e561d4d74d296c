import type { ReactNode } from 'react';
import type { Demonstration, Finding } from '../../lib/answers/answer';
import type { SettingChoice } from '../../lib/rules/cause';
import { EvidenceList, Unconfirmed } from './EvidenceList';
import { show, showChange } from './shown';
import { BeforeAfter, ValueText } from './ValueText';
import { VerdictMark } from './VerdictMark';

function Example({ example }: { readonly example: Demonstration }): ReactNode {
  const { described, after } = example;
  // A shape that arrives as hex is compared with the source's hex.
  const before = /^[0-9a-f]+$/i.test(after?.value ?? '') ? example.before : (example.readable ?? example.before);
  return (
    <div className="rounded-md bg-panel px-2 py-1.5">
      {after && !described ? (
        <BeforeAfter {...showChange({ value: before }, after)} />
      ) : (
        <p className="text-soft">
          {described ? before : <ValueText shown={show({ value: before })} />}
          {after && (
            <>
              {' → '}
              <ValueText shown={show(after)} />
            </>
          )}
        </p>
      )}
    </div>
  );
}

interface FixProps {
  readonly fix: Finding['fix'];
  /** Offers a fix that is a setting of the route as one click. */
  readonly onSetting?: (setting: SettingChoice) => void;
}

export function FixLine({ fix: { text, cost, setting }, onSetting }: FixProps): ReactNode {
  return (
    <div className="space-y-1.5">
      <p className="wrap-anywhere">
        <span className="font-semibold">Fix.</span> {text} {cost && <span className="text-soft">{cost}</span>}
      </p>
      {setting && onSetting && (
        <button
          type="button"
          className="button h-auto min-h-7 max-w-full py-1 text-left whitespace-normal"
          onClick={() => onSetting(setting)}
        >
          Apply{' '}
          <code className="text-xs">
            {setting.name}={setting.value}
          </code>
        </button>
      )}
    </div>
  );
}

interface Props extends Pick<FixProps, 'onSetting'> {
  readonly finding: Finding;
  /** Shown after the example: the columns that it touches, further actions. */
  readonly children?: ReactNode;
}

export function FindingCard({ finding, onSetting, children }: Props): ReactNode {
  const { verdict, reach, title, message, example, fix, evidence, unconfirmed } = finding;
  return (
    <div className="break-inside-avoid space-y-1.5">
      <p>
        <VerdictMark verdict={verdict} /> <span className="ml-1 font-semibold">{title}</span>
        {reach === 'edge' && <span className="text-xs text-soft"> · rare values only</span>}
      </p>
      <p className="wrap-anywhere">{message}</p>
      {example && <Example example={example} />}
      {children}
      <FixLine fix={fix} onSetting={onSetting} />
      <Unconfirmed>{unconfirmed}</Unconfirmed>
      <EvidenceList evidence={[evidence]} />
    </div>
  );
}
