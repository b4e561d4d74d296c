import { routeName, settingsOn } from '../answers/routes';
import { placeName } from '../review/choices';
import { markdownCode, markdownText } from '../review/exports/escape';
import { definitionName } from '../review/name-rules';
import type { Configuration } from '../tools/configuration';
import type { Settings } from '../tools/tool';
import type { DeployedTable, Deployment } from './deployment';

const pairs = (settings: Settings): string =>
  Object.entries(settings)
    .map(([name, value]) => markdownCode(`${name}=${value}`))
    .join(', ');

function settingItems({ review: { route }, request: { settings, chosen } }: Deployment): string[] {
  if (route.recording) {
    const measured = pairs(route.recording.tool.settings);
    return [`- [ ] Use the version and the settings that were measured${measured && `: ${measured}`}.`];
  }
  return settingsOn(route).flatMap(({ name, description }) => {
    const value = settings[name];
    if (value === undefined) return [];
    const action = name in chosen ? `**Set ${markdownCode(name)} to` : `Leave ${markdownCode(name)} at`;
    return `- [ ] ${action} ${value ? markdownCode(value) : 'no value'}.${name in chosen ? '**' : ''} ${markdownText(description)}`;
  });
}

function tableItems({ whole, definition, leftOut, overrides }: DeployedTable): string[] {
  const name = markdownCode(placeName({ schema: whole.schema, table: whole.name }));
  return [
    `- [ ] ${name}, which arrives as ${markdownCode(definitionName(definition))}`,
    ...(leftOut.length ? [`  - [ ] Leave out ${leftOut.map(markdownCode).join(', ')}.`] : []),
    ...[...overrides].map(([column, settings]) => `  - [ ] For ${markdownCode(column)}, set ${pairs(settings)}.`),
  ];
}

/** What to set by hand, for a tool whose configuration we don't write. */
export function checklist(deployment: Deployment): Configuration {
  const { review, publication, replicated } = deployment;
  const pipeline = [
    review.cdc ? '- [ ] Make a first copy, and then replicate changes (CDC).' : '- [ ] Copy the tables, without CDC.',
    ...(publication ? [`- [ ] Use the publication \`${publication}\`, and don’t let the tool create one.`] : []),
    ...settingItems(deployment),
  ];
  const parts = [
    `# Checklist: ${markdownText(routeName(review.route))}`,
    'The review holds for a pipeline that is set up like this. This checklist was not run against the tool.',
    '## Settings',
    pipeline.join('\n'),
    '## Tables',
    'Select these tables and no others.',
    replicated.flatMap(tableItems).join('\n'),
  ];
  return {
    files: [{ name: 'checklist.md', text: `${parts.join('\n\n')}\n` }],
    start: 'Set the tool up by hand from this list.',
  };
}
