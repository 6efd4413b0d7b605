import type { Stampede } from '../../../lab/app/pictures/stampede.ts';
import { useController, useFrame } from '../../state/hooks.ts';
import { useRerun } from '../../picture/use-rerun.ts';
import type { Side } from '../use-sides.ts';
import { useStampede } from '../stampede/use-stampede.ts';
import { CODE_VARIANT, useComparedRuns } from '../variants.ts';

export interface OwnGet {
  /** Undefined until some has been run. */
  code: string | undefined;
  /** The variant that has it, unless the scenario itself does. */
  variant: string | undefined;
  run: (code: string) => Promise<void>;
}

/** The code goes in a variant, so that the Stampede view shows it beside the run without it. */
export function useOwnGet(): OwnGet {
  const controller = useController();
  const rerun = useRerun();
  const { app, variants = [] } = useFrame((frame) => frame.scenario);
  const [own] = useComparedRuns();
  if (app?.code) return { code: app.code, variant: undefined, run: (code) => rerun({ app: { code } }) };
  const kept = variants.find((variant) => variant.app?.code);
  const turnedOff = Object.keys(own.remedies).map((name) => [name, false]);
  const remedies = turnedOff.length > 0 ? { remedies: Object.fromEntries(turnedOff) as object } : {};
  const run = async (code: string): Promise<void> => {
    if (code === kept?.app?.code) return rerun({});
    const first = { name: CODE_VARIANT, ...kept, app: { ...remedies, ...kept?.app, code } };
    const others = variants.filter(({ name }) => name !== first.name);
    const setting = controller.session.setVariants([first, ...others]);
    controller.attempt(setting);
    await setting.catch(() => {});
  };
  return { code: kept?.app?.code as string | undefined, variant: kept?.name, run };
}

/** The side that runs the user's code or, until they have run any, the scenario as it is. */
export function useOwnSide(): Side<Stampede> {
  const sides = useStampede(useOwnGet().variant ?? false);
  return sides[sides.length - 1];
}
