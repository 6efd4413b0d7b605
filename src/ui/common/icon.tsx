import type { ReactElement } from 'react';

const PATHS = {
  play: 'M5 3.2v9.6L13 8z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  previous: 'M4 3.5v9M12.5 3.5 6.5 8l6 4.5z',
  next: 'M12 3.5v9M3.5 3.5l6 4.5-6 4.5z',
  reset: 'M3 3v3.5h3.5M3.3 6.5A5 5 0 1 1 3 9',
  kill: 'M4 4l8 8M12 4l-8 8',
  freeze: 'M8 1.5v13M2.4 4.75l11.2 6.5M2.4 11.25l11.2-6.5M6.3 2.4 8 4l1.7-1.6M6.3 13.6 8 12l1.7 1.6',
  thaw: 'M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM8 1.5V3M8 13v1.5M1.5 8H3M13 8h1.5M3.4 3.4l1 1M11.6 11.6l1 1M3.4 12.6l1-1M11.6 4.4l1-1',
  cut: 'M9.5 2 6 7h4l-3.5 7',
  flame: 'M8 2c.5 3 4 4.2 4 8a4 4 0 0 1-8 0c0-1.6.8-2.4 1.5-3.2.3 1 .8 1.4 1.3 1.6C6.5 6 6.8 3.8 8 2z',
  tick: 'M3.5 8.5l3 3 6-7',
  up: 'M4.5 9.5 8 6l3.5 3.5',
  down: 'M4.5 6.5 8 10l3.5-3.5',
  eye: 'M1.5 8C3 5 5.3 3.7 8 3.7S13 5 14.5 8C13 11 10.7 12.3 8 12.3S3 11 1.5 8zM8 6.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4z',
  details: 'M2.5 3h11v10h-11zM9.5 3v10M9.5 8h4',
  menu: 'M3 4.5h10M3 8h10M3 11.5h10',
  plus: 'M8 3v10M3 8h10',
  right: 'M2.5 8h11M9.5 4l4 4-4 4',
  compare: 'M2 3.5h5v9H2zM9 3.5h5v9H9z',
  expand: 'M5 6l3-3 3 3M5 10l3 3 3-3',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactElement {
  return (
    <svg width="16" height="16" viewBox="0 0 16 16" aria-hidden="true">
      <path
        d={PATHS[name]}
        fill={name === 'play' ? 'currentColor' : 'none'}
        stroke="currentColor"
        strokeWidth={name === 'pause' ? 2.4 : 1.6}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}
