// procopy's extra: the Parquet file that it would write for some rows.

export { type CellAccount, type ParquetFile, writeParquet } from '../procopy/parquet-file';
