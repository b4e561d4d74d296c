/** Rails and Supabase strip the comments from their dumps. */
const DUMP_HEADER =
  /^-- PostgreSQL database (?:cluster )?dump|^SELECT pg_catalog.set_config\('search_path', '', false/m;
const OPENING_COMMENT = /^-- (PostgreSQL database (?:cluster )?dump)[ \t]*\r?$/m;

export function isDump(text: string): boolean {
  return DUMP_HEADER.test(text.slice(0, 2000));
}

/** pg_dump and pg_dumpall close with the comment that they open with, followed by the word "complete". */
export function endsEarly(text: string): boolean {
  const title = OPENING_COMMENT.exec(text.slice(0, 2000))?.[1];
  return title !== undefined && !text.startsWith(`-- ${title} complete`, text.lastIndexOf(`-- ${title}`));
}
