import type { ReactNode } from 'react';

export interface ReferencePage {
  readonly file: string;
  readonly title: string;
  /** The answer in a sentence or two. It opens the page, and is its description. */
  readonly answer: string;
  /** Where the explorer shows the same. */
  readonly explore: { readonly href: string; readonly label: string };
  readonly body: ReactNode;
}

interface Props {
  readonly page: ReferencePage;
  /** The explorer's style sheets, relative to the site. They hold the colours. */
  readonly styles: readonly string[];
  readonly canonical?: string;
}

export function Document({ page: { title, answer, explore, body }, styles, canonical }: Props): ReactNode {
  return (
    <html lang="en">
      {/* biome-ignore lint/style/noHeadElement: Next does not render these pages */}
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <title>{`${title} · typeatlas`}</title>
        <meta name="description" content={answer} />
        {canonical && <link rel="canonical" href={canonical} />}
        <link rel="icon" href="../icon.svg" type="image/svg+xml" />
        {styles.map((path) => (
          <link key={path} rel="stylesheet" href={`../${path}`} />
        ))}
        <link rel="stylesheet" href="reference.css" />
      </head>
      <body className="reference">
        <nav aria-label="Site">
          <a href="../">typeatlas</a>
          <a href="./">Reference</a>
          <a href="../#schema">Check my schema</a>
        </nav>
        <main>
          <h1>{title}</h1>
          <p className="answer">{answer}</p>
          <p>
            <a className="button" href={explore.href}>
              {explore.label}
            </a>
          </p>
          {body}
        </main>
        <footer>
          These pages are generated from the same rules as the explorer. <a href="../licences.txt">Licences</a>
        </footer>
      </body>
    </html>
  );
}
