import type { Evidence } from '../../rules/cause';

const page = (title: string, name: string): Evidence => ({
  kind: 'page',
  label: `AWS DMS user guide: ${title}`,
  url: `https://docs.aws.amazon.com/dms/latest/userguide/CHAP_${name}.html`,
});

export const PAGES = {
  source: page('PostgreSQL as a source', 'Source.PostgreSQL'),
  redshift: page('Redshift as a target', 'Target.Redshift'),
  s3: page('S3 as a target', 'Target.S3'),
  lobs: page('LOB support', 'Tasks.LOBSupport'),
  assessment: page('PostgreSQL assessments', 'Tasks.AssessmentReport.PG'),
  ddl: page('supported DDL, as of 2023-06', 'Introduction.SupportedDDL'),
  releases: page('release notes', 'ReleaseNotes'),
};
