// Every refusal is caught inside Postgres: PGlite loses some stack with each error that reaches the client, and
// stops working after about 1,400 of them.

/** Between array literals whose elements are all quoted: in those, a bare quote never stands between two spaces. */
export const BETWEEN_LITERALS = ' " ';

/**
 * Between printed values. A value can hold it too, so the parts must be counted. It also comes first, since PGlite
 * drops a byte order mark at the start of a result.
 */
export const BETWEEN_VALUES = '\x1f';

export const ROUTINES = `
  create schema typeatlas;

  create function typeatlas.attempt(statement text) returns text language plpgsql as $$
  begin
    execute statement;
    return null;
  exception when others then
    return sqlerrm;
  end $$;

  create function typeatlas.shorten(message text) returns text language sql immutable
  return case when length(message) > 400 then left(message, 250) || '…' || right(message, 100) else message end;

  create function typeatlas.print_in_utc(cells anyarray) returns text language plpgsql set timezone = 'UTC' as $$
  begin
    return '${BETWEEN_VALUES}' || array_to_string(cells, '${BETWEEN_VALUES}');
  end $$;

  create function typeatlas.read(literals text, cells anyarray, zone text, traced boolean)
  returns table (printed text, shown text, code text, message text, detail text, hint text) language plpgsql as $$
  declare
    literal text;
    parsed cells%type;
  begin
    perform set_config('timezone', zone, true);
    if traced then perform set_config('client_min_messages', 'notice', true); end if;
    foreach literal in array string_to_array(literals collate "C", '${BETWEEN_LITERALS}') loop
      if traced then raise notice using errcode = 'TA000'; end if;
      begin
        parsed := literal;
        printed := '${BETWEEN_VALUES}' || array_to_string(parsed, '${BETWEEN_VALUES}');
        if zone <> 'UTC' then
          shown := printed;
          printed := typeatlas.print_in_utc(parsed);
        end if;
        code := null; message := null; detail := null; hint := null;
      exception when others then
        printed := null; shown := null;
        get stacked diagnostics
          code = returned_sqlstate, message = message_text, detail = pg_exception_detail, hint = pg_exception_hint;
        message := typeatlas.shorten(message); detail := typeatlas.shorten(detail);
      end;
      return next;
    end loop;
  end $$;`;

/** PostGIS cannot hand some shapes to GEOS, such as a polyhedral surface: its refusal is then the reason. */
export const GEOMETRY_ROUTINES = `
  create function typeatlas.invalid_reason(hex text) returns text language plpgsql as $$
  begin
    return nullif(st_isvalidreason(hex::geometry), 'Valid Geometry');
  exception when others then
    return sqlerrm;
  end $$;`;
