import { Component, type ReactElement, type ReactNode, Suspense, use } from 'react';
import { Dialog } from '../common/dialog.tsx';
import { Loading } from '../common/loading.tsx';
import { defineText, useText } from '../text/text.ts';
import { NavigationContext } from './use-navigation.ts';
import './boundary.css';

const TEXT = defineText({
  en: {
    title: 'This part could not be shown',
    about:
      'Your run is unharmed. If the network dropped or Redscope has been updated, a reload will mend it.',
    retry: 'Try again',
    reload: 'Reload the page',
  },
  zh: {
    title: '这一部分无法显示',
    about: '你的运行没有受到影响。如果是网络中断或 Redscope 已更新，刷新页面即可恢复。',
    retry: '重试',
    reload: '刷新页面',
  },
});

interface BoundaryProps {
  children: ReactNode;
  /** Gives the message the place in the layout that the children would have had. */
  className?: string;
  /** The children are tried again when this changes. */
  resetKey?: unknown;
  /** For children that are a dialog: the message is one too. */
  onClose?: () => void;
}

interface BoundaryState {
  failure?: string;
  resetKey?: unknown;
}

/** Waits for its children's code to load. If that fails, or if they throw, the rest of the page stands. */
export class Boundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = {};

  static getDerivedStateFromError(error: unknown): BoundaryState {
    return { failure: String(error) };
  }

  static getDerivedStateFromProps({ resetKey }: BoundaryProps, state: BoundaryState): BoundaryState | null {
    return resetKey === state.resetKey ? null : { resetKey, failure: undefined };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure === undefined) return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
    return (
      <Failure {...this.props} failure={failure} onRetry={() => this.setState({ failure: undefined })} />
    );
  }
}

function Failure({
  failure,
  className = '',
  onClose,
  onRetry,
}: BoundaryProps & { failure: string; onRetry: () => void }): ReactElement {
  const text = useText(TEXT);
  // A widget must not reload a page that is not ours.
  const canReload = use(NavigationContext) !== undefined;
  // A browser remembers that a script failed to load until the page is reloaded.
  const canRetry = !/import|preload/i.test(failure);
  const message = (
    <div className={`boundary ${className}`} role="alert">
      {!onClose && <b>{text.title}</b>}
      <p>{text.about}</p>
      <code className="muted">{failure}</code>
      <div>
        {canRetry && (
          <button type="button" className="button" onClick={onRetry}>
            {text.retry}
          </button>
        )}
        {canReload && (
          <button type="button" className="button" onClick={() => location.reload()}>
            {text.reload}
          </button>
        )}
      </div>
    </div>
  );
  return onClose ? (
    <Dialog title={text.title} onClose={onClose}>
      {message}
    </Dialog>
  ) : (
    message
  );
}
