import type { ReactNode } from 'react';
import { unsavedWork } from '../state/session-store';
import { useStore } from '../state/store';
import { Notice } from '../ui/Notice';
import { SCREENS } from './screens';

/** Names the screens whose work a reload would lose, since the user may be on another by now. */
export function UnsavedNotice(): ReactNode {
  const stores = useStore(unsavedWork);
  const names = SCREENS.filter(({ id }) => stores.some((store) => store.startsWith(id))).map(({ section, tab }) =>
    tab ? `${section} › ${tab}` : section,
  );
  if (!names.length) return null;
  return (
    <Notice className="m-4 mb-0">
      The browser will not keep your work under {names.join(' and ')}, so a reload would lose it.
    </Notice>
  );
}
