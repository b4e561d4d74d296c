import { setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState } from '@codemirror/state';
import { EditorView, placeholder as placeholderOf } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { extensionsFor, type Language } from './extensions';

/** Longer text is shown in part and is not editable. */
export const LONGEST_EDITABLE = 4_000_000;

export interface LineProblem {
  /** From 1. */
  readonly line: number;
  readonly message: string;
  readonly file?: string;
}

/** A request to show a line. Each click makes a new object. */
export interface Jump {
  readonly line: number;
}

interface Props {
  readonly label: string;
  readonly language: Language;
  readonly placeholder: string;
  readonly value: string;
  readonly problems: readonly LineProblem[];
  readonly jump?: Jump;
  readonly onChange: (text: string) => void;
}

const wording = new Compartment();

export function CodeArea({ label, language, placeholder, value, problems, jump, onChange }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  /** The text that editor and owner agree on. Its line ends stay as they came until the user edits it. */
  const agreed = useRef(value);
  const changed = useEffectEvent(onChange);

  useEffect(() => {
    const handlers = EditorView.domEventHandlers({
      paste({ clipboardData }, { state }) {
        const text = clipboardData?.getData('text/plain') ?? '';
        if (text.length <= LONGEST_EDITABLE) return false;
        const { from, to } = state.selection.main;
        changed(state.sliceDoc(0, from) + text + state.sliceDoc(to));
        return true;
      },
      // The frame around it takes files.
      drop: ({ dataTransfer }) => !!dataTransfer?.files.length,
    });
    const listener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (!docChanged || transactions.some((each) => each.isUserEvent('set'))) return;
      agreed.current = state.doc.toString();
      changed(agreed.current);
    });
    const created = new EditorView({
      parent: host.current ?? undefined,
      state: EditorState.create({
        doc: agreed.current,
        extensions: [extensionsFor(language), handlers, listener, wording.of([])],
      }),
    });
    view.current = created;
    return () => created.destroy();
  }, [language]);

  useEffect(() => {
    const attributes = EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });
    view.current?.dispatch({ effects: wording.reconfigure([attributes, placeholderOf(placeholder)]) });
  }, [label, placeholder]);

  useEffect(() => {
    if (value === agreed.current) return;
    agreed.current = value;
    view.current?.dispatch({
      changes: { from: 0, to: view.current.state.doc.length, insert: value },
      selection: { anchor: 0 },
      userEvent: 'set',
    });
  }, [value]);

  useEffect(() => {
    const state = view.current?.state;
    if (!state) return;
    const marks = problems
      .filter(({ line }) => line >= 1 && line <= state.doc.lines)
      .map(({ line, message }) => {
        const { from, to } = state.doc.line(line);
        return { from, to, message, severity: 'error' as const };
      });
    view.current?.dispatch(setDiagnostics(state, marks));
  }, [problems]);

  useEffect(() => {
    if (!jump || !view.current) return;
    const { doc } = view.current.state;
    const { from } = doc.line(Math.max(1, Math.min(jump.line, doc.lines)));
    view.current.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    view.current.focus();
  }, [jump]);

  return <div ref={host} className="absolute inset-0 text-[0.8125rem] max-md:text-base" />;
}
