import { type MouseEvent, type ReactNode, useState } from 'react';
import { saveFile } from '../ui/save-file';

const FILE = 'matrix.json';

/** A browser's own download bypasses the service worker, so the page fetches the file, which also works offline. */
export function MatrixDownload(): ReactNode {
  const [status, setStatus] = useState('');
  const download = async (event: MouseEvent): Promise<void> => {
    event.preventDefault();
    setStatus('Downloading…');
    try {
      const response = await fetch(FILE);
      if (!response.ok) throw new Error(response.statusText);
      saveFile(FILE, await response.blob());
      setStatus('');
    } catch {
      setStatus('It could not be downloaded. Check the connection.');
    }
  };
  return (
    <p>
      <a className="link" href={FILE} download onClick={download}>
        The whole matrix as JSON
      </a>{' '}
      <output>{status}</output>
    </p>
  );
}
