'use client';

import { type ReactNode, useEffect } from 'react';
import type { Prebuilt } from '../matrix/view';
import { KeepOffline } from '../offline/KeepOffline';
import { MatrixDownload } from '../offline/MatrixDownload';
import { address, followAddress } from '../state/address';
import { useStore } from '../state/store';
import { LinkProblem } from '../ui/Notice';
import { Boundary } from './Boundary';
import { Navigation } from './Navigation';
import { HOME, SCREENS } from './screens';
import { UnsavedNotice } from './UnsavedNotice';

/** The one document: the fragment chooses its screen. */
export function Explorer({ prebuilt }: { readonly prebuilt: Prebuilt }): ReactNode {
  useEffect(followAddress, []);
  const here = useStore(address);
  // The exported page shows the matrix before the address has been read.
  const starting = here === address.initial;
  const named = SCREENS.find(({ id }) => id === (here.screen || HOME.id));
  const screen = named ?? HOME;
  const problem = named ? here.problem : `This link is for a screen, "${here.screen}", that is not here.`;
  return (
    <div className="flex min-h-dvh flex-col md:tall:h-dvh print:block print:h-auto">
      <title>
        {screen === HOME ? 'typeatlas: what arrives when you replicate Postgres' : `${screen.section} · typeatlas`}
      </title>
      <Navigation screen={screen} menu={prebuilt.menu} />
      <main
        key={screen.id}
        aria-busy={starting}
        className="relative flex min-h-0 flex-1 flex-col md:tall:overflow-y-auto print:block print:overflow-visible"
      >
        <LinkProblem problem={problem} />
        <UnsavedNotice />
        <Boundary resetOn={here}>
          <screen.View link={named && here.state} prebuilt={prebuilt} />
        </Boundary>
      </main>
      <footer className="flex flex-wrap justify-between gap-x-6 gap-y-1 border-t border-line px-4 py-1.5 text-xs text-soft print:hidden">
        <p className="mr-auto">Everything runs in this browser: nothing you type or paste is sent anywhere.</p>
        <KeepOffline />
        <MatrixDownload />
        <a className="link" href="licences.txt">
          Licences
        </a>
      </footer>
    </div>
  );
}
