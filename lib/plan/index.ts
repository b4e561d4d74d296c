import { count } from '../text';
import type { Configuration, ConfigurationFile } from '../tools/configuration';
import { checklist } from './checklist';
import { type Condition, conditionsOf } from './conditions';
import { type Deployment, deploymentOf, type PlanInput } from './deployment';
import { sourceSql } from './source-sql';
import { type PlanSummary, type SummaryItem, summaryOf } from './summary';
import { summaryMarkdown } from './summary-markdown';
import { hasViews, viewsRun, viewsSql } from './views-sql';

export type { PlanInput };

export interface DeploymentPlan {
  /** What plan.md says, with no list cut. */
  readonly summary: PlanSummary;
  readonly conditions: readonly Condition[];
  /** plan.md, source.sql, the tool's configuration or a checklist, and views.sql. */
  readonly files: readonly ConfigurationFile[];
}

const configurationRun = ({ run }: Configuration): string =>
  run ? `We ran a configuration like this ${run}.` : 'It was not run on this route.';

/** JSON has no comments, and a checklist says by itself that it was not run. */
function withRunComment(file: ConfigurationFile, configuration: Configuration): ConfigurationFile {
  if (!/\.(?:py|yaml)$/.test(file.name)) return file;
  return { ...file, text: `# Written by typeatlas. ${configurationRun(configuration)}\n${file.text}` };
}

function sourceStep({ review, tables, publication }: Deployment): string {
  if (review.route.from !== 'postgres') return 'has no steps for this source, and was not run.';
  const identities = tables.filter(({ now }) => now.length).length;
  const does = [
    review.cdc ? 'checks the server and the tool’s rights' : 'checks the tool’s rights',
    identities > 0 && `sets the replica identity of ${count(identities, 'table')}`,
    publication && `creates the publication ${publication}`,
  ].filter((part) => typeof part === 'string');
  return `${new Intl.ListFormat('en-US').format(does)}. Run it on the source, and settle its warnings before you go on. We ran scripts like it on Postgres.`;
}

function stepsOf(deployment: Deployment, configuration: Configuration): SummaryItem[] {
  const { to } = deployment.review.route;
  const views = hasViews(to)
    ? 'gives each table’s current rows. Run it in the destination after the first copy.'
    : 'is empty.';
  const names = configuration.files.map(({ name }) => name).join(', ');
  return [
    { code: 'source.sql', text: sourceStep(deployment) },
    {
      code: names,
      text: `${configuration.files.length > 1 ? 'are' : 'is'} for the tool. ${configuration.start} ${configurationRun(configuration)}`,
    },
    { code: 'views.sql', text: `${views} ${viewsRun(to)}` },
  ];
}

/** Turns a schema, a route and the user's decisions into the files that deploy them. */
export async function deploymentPlan(input: PlanInput): Promise<DeploymentPlan> {
  const deployment = await deploymentOf(input);
  // Several tools take an empty list of tables to mean all tables.
  const configure = deployment.replicated.length ? deployment.setup.configure : undefined;
  const configuration = configure?.(deployment.request) ?? checklist(deployment);
  const conditions = conditionsOf(deployment);
  const summary = summaryOf(deployment, conditions, stepsOf(deployment, configuration));
  const files = [
    { name: 'plan.md', text: summaryMarkdown(summary) },
    { name: 'source.sql', text: sourceSql(deployment) },
    ...configuration.files.map((file) => withRunComment(file, configuration)),
    { name: 'views.sql', text: viewsSql(deployment) },
  ];
  return { summary, conditions, files };
}
