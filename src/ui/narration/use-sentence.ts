import type { LabEvent } from '../../lab/history/events.ts';
import type { Step, Verb } from '../../lab/scenario/action-schema.ts';
import { useText } from '../text/text.ts';
import { STEP_TEXT } from './step-text.ts';
import { EVENT_TEXT } from './text.ts';

/** Puts an event into words. */
export function useSentence(): (event: LabEvent) => string {
  const ofEvents = useText(EVENT_TEXT);
  const ofSteps = useText(STEP_TEXT);
  return (event) => {
    if (event.kind !== 'action') return ofEvents[event.kind](event);
    const step = event.step as Step;
    const verb = (Object.keys(ofSteps) as Verb[]).find((each) => each in step) as Verb;
    return (ofSteps[verb] as (step: Step) => string)(step);
  };
}
