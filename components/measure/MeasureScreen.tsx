import { type ReactNode, useState } from 'react';
import { messageOf } from '../../lib/errors';
import { MEASURE_DEFAULTS, readMeasureState } from '../../lib/links/measure-state';
import { FILE_DESTINATIONS, isDestinationFile } from '../../lib/probe/record';
import { readRecording } from '../../lib/probe/recording-file';
import { type Picked, readPicked } from '../editor/files';
import { createWorkStore, type ScreenProps, useWork } from '../state/use-work';
import { ErrorNotice } from '../ui/Notice';
import { OpenButton } from '../ui/OpenButton';
import { WorkNotices } from '../ui/WorkNotices';
import { ask } from '../worker/client';
import { RecordingView } from './RecordingView';
import { Steps } from './Steps';

const workStore = createWorkStore('measure', MEASURE_DEFAULTS, readMeasureState);

export function MeasureScreen({ link }: ScreenProps): ReactNode {
  const work = useWork(workStore, link);
  const { state, change } = work;
  const { to, name, version, columns, values, recording } = state;
  const [files, setFiles] = useState<readonly Picked[]>([]);
  const [openProblem, setOpenProblem] = useState<string>();
  const [making, setMaking] = useState<{ readonly problem?: string }>();
  const fromFiles = FILE_DESTINATIONS.includes(to);

  const open = async ([file]: File[]): Promise<void> => {
    try {
      const picked = await readPicked(file ? [[file.name, file]] : []);
      const [read] = picked.files;
      if (read) change({ recording: readRecording(read.text, read.name) }, 'you opened a recording');
      setOpenProblem(picked.refusals[0]);
    } catch (error) {
      setOpenProblem(messageOf(error));
    }
  };

  const make = (): void => {
    const tool = { name: name.trim() || 'My pipeline', version: version.trim() || undefined, settings: {} };
    const about = { tool, destination: { id: to }, date: new Date().toISOString().slice(0, 10) };
    setMaking({});
    ask(
      'measureRecord',
      { about, arrived: fromFiles ? { files } : { columns, values } },
      {
        onDone(made) {
          setMaking(undefined);
          change({ recording: made });
        },
        onFailure: ({ message }) => setMaking({ problem: message }),
        onProgress: () => undefined,
      },
    );
  };

  const isReady = fromFiles ? files.length > 0 : values.trim() !== '';
  const isMaking = making !== undefined && !making.problem;
  const finish = (
    <>
      {making?.problem && <ErrorNotice>{making.problem}</ErrorNotice>}
      <button type="button" className="button button-primary" disabled={!isReady || isMaking} onClick={make}>
        {isMaking ? 'Reading…' : 'Make the recording'}
      </button>
    </>
  );
  // A folder also holds files that are not data, such as checksums.
  const takeFiles = (picked: Picked[]): void =>
    setFiles(picked.filter(([path]) => !path.includes('/') || isDestinationFile(to, path)));

  return (
    <>
      <WorkNotices work={work} />
      <div className="mx-auto w-full max-w-3xl space-y-8 px-4 py-6">
        <header className="space-y-3">
          <h1 className="text-xl font-semibold">Measure your own pipeline</h1>
          {!recording && (
            <p className="text-soft">
              Is your tool not listed, such as Fivetran, or do you run another version? Let it sync some test values,
              and read back what arrived. You get a recording, which has its own column in the matrix and can check your
              schema. You run all the SQL yourself.
            </p>
          )}
          {!recording && <OpenButton label="Open a recording…" onOpen={open} />}
          {openProblem && <ErrorNotice>{openProblem}</ErrorNotice>}
        </header>
        {recording ? (
          <RecordingView recording={recording} state={state} change={change} />
        ) : (
          <Steps state={state} change={change} files={files} onFiles={takeFiles} finish={finish} />
        )}
      </div>
    </>
  );
}
