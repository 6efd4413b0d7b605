import { useCallback, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { createActor, type SnapshotFrom } from 'xstate';
import type { Cue } from '../../lab/lesson/cues.ts';
import type { Lesson } from '../../lab/lesson/schema.ts';
import { useController, useFrame, useProbe } from '../state/hooks.ts';
import { type FlowEvent, lessonFlow } from './flow.ts';

export interface Flow {
  snapshot: SnapshotFrom<typeof lessonFlow>;
  send: (event: FlowEvent) => void;
  /** Of the caption that shows. */
  cue: Cue | undefined;
}

/** Runs a lesson's flow against the lab: it tells it where the playhead is, and sets the stage for each caption. */
export function useFlow({ captions }: Lesson): Flow {
  const controller = useController();
  const [actor] = useState(() =>
    createActor(lessonFlow, {
      input: {
        captionCount: captions.length,
        play: () => controller.attempt(controller.session.play()),
        async seek(index, isAfresh) {
          if (isAfresh) await controller.restart();
          return controller.drawn(controller.session.seekCaption(index));
        },
      },
    }).start(),
  );
  const subscribe = useCallback(
    (onChange: () => void) => {
      const subscription = actor.subscribe(onChange);
      return () => subscription.unsubscribe();
    },
    [actor],
  );
  const snapshot = useSyncExternalStore(subscribe, () => actor.getSnapshot());

  const cues = useProbe('cues', {}) ?? [];
  const isPlaying = useFrame(({ playback }) => playback.state === 'playing');
  const last = Math.max(0, cues.length - 1);
  const first = Math.max(
    0,
    cues.findIndex(({ atMs }) => atMs === cues[last].atMs),
  );
  useLayoutEffect(
    () => actor.send({ type: 'moved', here: { first, last }, isPlaying }),
    [actor, first, last, isPlaying],
  );

  const { index } = snapshot.context;
  useLayoutEffect(() => {
    // A view and a pane stay until another is chosen, whichever way the learner came here.
    const soFar = captions.slice(0, index + 1);
    const view = soFar.findLast((each) => each.view)?.view ?? 'topology';
    const pane = soFar.findLast((each) => each.pane)?.pane ?? 'log';
    const rival = soFar.findLast((each) => each.rival)?.rival;
    const { select, sharding } = captions[index];
    controller.store.setState({
      view: sharding ? 'sharding' : view,
      pane,
      rival,
      selected: select,
      sharding,
    });
  }, [controller, captions, index]);
  useLayoutEffect(
    () => () => controller.store.setState({ sharding: undefined, rival: undefined }),
    [controller],
  );

  return { snapshot, send: (event) => actor.send(event), cue: cues[index] };
}
