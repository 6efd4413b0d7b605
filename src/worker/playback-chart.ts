import { setup } from 'xstate';

export type PlaybackEvent = 'play' | 'pause' | 'load' | 'fault';

/** Whether time moves by itself. A fault in the engine holds it until another run is loaded. */
export const playbackChart = setup({ types: { events: {} as { type: PlaybackEvent } } }).createMachine({
  id: 'playback',
  initial: 'paused',
  on: { load: '.paused', fault: '.faulted' },
  states: {
    paused: { on: { play: 'playing' } },
    playing: { on: { pause: 'paused' } },
    faulted: {},
  },
});
