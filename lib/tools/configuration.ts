import type { TableDefinition } from '../destinations/destination';
import type { Table } from '../model/catalog';
import type { SourceTable } from './source-fixes';
import type { Settings } from './tool';

// How a tool is set up for a plan. A tool's folder exports one `Setup` as `setup`, from its configuration.ts.

export interface ConfiguredTable extends SourceTable {
  /** The table in the destination. */
  readonly definition: TableDefinition;
  /** The source columns by which the tool tells rows apart. */
  readonly identity: readonly string[];
  /** The source columns that are not replicated. */
  readonly leftOut: readonly string[];
  /** The settings of single columns, by name. */
  readonly overrides: ReadonlyMap<string, Settings>;
}

export interface ConfigurationRequest {
  readonly to: string;
  /** Every setting that matters on the route and is not for one column, with the defaults. */
  readonly settings: Settings;
  /** Those that the user changed. */
  readonly chosen: Settings;
  /** Changes are replicated after the first copy. */
  readonly cdc: boolean;
  /** The publication that source.sql creates. Its name is also fit for a slot, a pipeline or a topic. */
  readonly publication: string;
  /** Only those that can be replicated once source.sql has run. */
  readonly tables: readonly ConfiguredTable[];
  /** The schema's other tables, which a pattern must not match. */
  readonly others: readonly Table[];
}

export interface ConfigurationFile {
  readonly name: string;
  /** Credentials are placeholders. */
  readonly text: string;
}

export interface Configuration {
  readonly files: readonly ConfigurationFile[];
  /** How to fill in the connections and start the tool, in a few sentences. */
  readonly start: string;
  /** How the lab has run such files into this destination, as the end of "We ran a configuration like this …". Absent: not run. */
  readonly run?: string;
}

export interface Setup {
  /** Absent where the tool gets a checklist in place of files of its own. */
  readonly configure?: (request: ConfigurationRequest) => Configuration;
  /** The tool reads changes without a publication. */
  readonly withoutPublication?: true;
  /** The settings that the plan's publication decides. It sends a partition's changes under its topmost table's name. */
  readonly publicationSettings?: Settings;
  /** Why the configuration cannot express this table, as a title without a full stop. */
  readonly cannotConfigure?: (table: ConfiguredTable) => string | undefined;
}
