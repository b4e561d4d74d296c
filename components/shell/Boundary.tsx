import { Component, type ReactNode } from 'react';
import { messageOf } from '../../lib/errors';
import { ErrorNotice } from '../ui/Notice';

interface Props {
  /** When this changes, the screen is tried again. */
  readonly resetOn: unknown;
  readonly children: ReactNode;
}

interface State {
  readonly message?: string;
}

/** Keeps a fault in one screen from taking the navigation and the user's work with it. */
export class Boundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { message: messageOf(error) };
  }

  override componentDidUpdate(previous: Props): void {
    if (this.state.message !== undefined && previous.resetOn !== this.props.resetOn) this.reset();
  }

  private readonly reset = (): void => this.setState({ message: undefined });

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <ErrorNotice className="m-4" onRetry={this.reset}>
        This screen stopped because of a bug in typeatlas. Your text is kept. The error: {this.state.message}
      </ErrorNotice>
    );
  }
}
