import { type ReactNode, useEffect, useState } from 'react';
import { keepFiles, missingFiles, startKeeping } from './keeping';

type Status = 'unavailable' | 'offered' | 'fetching' | 'kept' | 'failed';

const megabytes = (bytes: number): number => Math.round(bytes / 2 ** 20);

/** Keeps all scripts for offline use at once, and offers to keep the large files too. */
export function KeepOffline(): ReactNode {
  const [status, setStatus] = useState<Status>('unavailable');
  const [done, setDone] = useState(0);
  const [total, setTotal] = useState(0);

  useEffect(() => {
    const offer = async (): Promise<void> => {
      if (!(await startKeeping())) return;
      const scripts = (await missingFiles()).filter(({ onRequest }) => !onRequest);
      // Any that fail are offered with the rest.
      await keepFiles(scripts).catch(() => undefined);
      const files = await missingFiles();
      setTotal(megabytes(files.reduce((sum, { bytes }) => sum + bytes, 0)));
      setStatus(files.length ? 'offered' : 'kept');
    };
    offer().catch(() => undefined);
  }, []);

  const fetchRest = async (): Promise<void> => {
    setDone(0);
    setStatus('fetching');
    try {
      await keepFiles(await missingFiles(), (bytes) => setDone(megabytes(bytes)));
      setStatus('kept');
    } catch {
      setStatus('failed');
    }
  };

  if (status === 'unavailable') return null;
  return (
    <p className="ml-auto max-md:ml-0">
      <output>
        {status === 'fetching' && `Fetching for offline use: ${done} of at most ${total} MB`}
        {status === 'kept' && 'Everything works offline'}
        {status === 'failed' && 'Not everything could be fetched and kept. '}
      </output>
      {(status === 'offered' || status === 'failed') && (
        <button type="button" className="link" onClick={fetchRest}>
          {status === 'failed' ? 'Try again' : `Keep everything for offline use (${total} MB)`}
        </button>
      )}
    </p>
  );
}
