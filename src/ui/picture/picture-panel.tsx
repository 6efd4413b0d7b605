import type { ReactElement, ReactNode } from 'react';
import { Boundary } from '../app/boundary.tsx';
import './picture.css';

interface PicturePanelProps {
  label: string;
  /** In place of the label as a heading, such as the tabs of the other views. */
  heading?: ReactNode;
  actions?: ReactNode;
  caption?: ReactNode;
  size?: ReactNode;
  children: ReactNode;
}

/** A picture, with its name and actions above it and its caption and size beneath. */
export function PicturePanel({
  label,
  heading,
  actions,
  caption,
  size,
  children,
}: PicturePanelProps): ReactElement {
  return (
    <section className="view-panel panel" aria-label={label}>
      <header>
        {heading ?? <h2>{label}</h2>}
        {actions && (
          <div className="picture-actions">
            <Boundary>{actions}</Boundary>
          </div>
        )}
      </header>
      <div className="view">{children}</div>
      <footer className="picture-footer">
        <Boundary>
          {caption}
          {size}
        </Boundary>
      </footer>
    </section>
  );
}
