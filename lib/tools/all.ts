// Importing this file loads every tool at once, so that nothing afterwards has to wait for one.

import { airbyte } from './airbyte';
import { artie } from './artie';
import { cloudquery } from './cloudquery';
import { datastream } from './datastream';
import { debezium } from './debezium';
import { dlt } from './dlt';
import { dms } from './dms';
import { peerdb } from './peerdb';
import { clickpipes } from './peerdb/clickpipes';
import { procopy } from './procopy';
import { addTool } from './registry';
import { rivery } from './rivery';
import { sling } from './sling';

addTool(peerdb);
addTool(clickpipes);
addTool(debezium);
addTool(airbyte);
addTool(dlt);
addTool(sling);
addTool(dms);
addTool(datastream);
addTool(artie);
addTool(cloudquery);
addTool(rivery);
addTool(procopy);
