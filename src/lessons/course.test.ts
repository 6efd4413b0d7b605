import { describe, expect, test } from 'vitest';
import { Checkers } from '../lab/checkers/checkers.ts';
import { judge } from '../lab/conditions/judge.ts';
import { Cues } from '../lab/lesson/cues.ts';
import { reportOn, runToEnd } from '../lab/report.ts';
import { Run } from '../lab/run.ts';
import { checkVariant } from '../lab/scenario/check.ts';
import { readScenario } from '../lab/scenario/read.ts';
import { withSteps } from '../lab/scenario/variants.ts';
import { toYaml } from '../lab/scenario/write.ts';
import { msToNs, nsToMs, SECOND } from '../sim/time.ts';
import { LESSON_IDS, lessonSource } from './course.ts';

const PATIENCE_SECONDS = 30;
const namesIn = (text: string) =>
  [...new Set(text.replace(/`[^`]*`/g, '').match(/(?<=\{)[\w.-]+(?=\})/g) ?? [])].sort();

test('the course lists every lesson file once', () => {
  const files = Object.keys(import.meta.glob('./course/*'));
  expect(LESSON_IDS.map((id) => `./course/${id}.yaml`).sort()).toEqual(files.sort());
});

describe.each(LESSON_IDS)('%s', (id) => {
  test('is whole in both languages, and survives the editor', async () => {
    const scenario = await readScenario(await lessonSource(id));
    const { title, summary, captions } = scenario.lesson;
    const prose = captions.flatMap(({ say, goals = [] }) => [say, ...goals.map((goal) => goal.say)]);
    for (const words of [title, summary, ...prose]) {
      expect(words).toEqual({ en: expect.any(String), zh: expect.stringMatching(/\p{Script=Han}/u) });
      expect(namesIn(words.zh)).toEqual(namesIn(words.en));
    }
    for (const choice of captions.flatMap(({ ask }) => ask?.choices ?? []))
      expect(Object.keys(choice)).toEqual(['en', 'zh']);
    expect(await readScenario(toYaml(scenario))).toEqual(scenario);
  });

  test('goes as it expects, reaches every caption, and its suggestions meet its goals', async () => {
    const scenario = await readScenario(await lessonSource(id));
    const run = new Run(scenario);
    const checkers = new Checkers(run);
    const { reached } = new Cues(run, { checkers });
    await run.advanceTo(msToNs(scenario.until));
    expect(scenario.expect.length).toBeGreaterThan(0);
    expect(reportOn(checkers).failures).toEqual([]);
    for (const variant of scenario.variants?.filter((each) => each.expect) ?? []) {
      const { failures } = await runToEnd(withSteps(checkVariant(scenario, variant), scenario.steps));
      expect(failures, variant.name).toEqual([]);
    }
    const { captions } = scenario.lesson;
    expect(reached).toHaveLength(captions.length);
    const unfilled = captions.flatMap(({ say }, index) =>
      namesIn(say.en).filter((name) => !reached[index].values[name]),
    );
    expect(unfilled).toEqual([]);

    const waitFor = async (isDone) => {
      for (let tenth = 0; tenth < PATIENCE_SECONDS * 10 && !isDone(); tenth++)
        await run.advanceTo(run.nowNs + SECOND / 10);
    };
    for (const { try: actions, goals = [] } of captions.filter((caption) => caption.try)) {
      const fromMs = nsToMs(run.nowNs);
      for (const action of actions) {
        await run.do('run' in action ? { client: 'console', ...action } : action);
        await run.advanceTo(run.nowNs + SECOND / 4);
        await waitFor(() => run.transcript.programs().every(({ status }) => status !== null));
      }
      const unmet = () => goals.filter(({ when }) => !judge(when, checkers, nsToMs(run.nowNs), fromMs).isMet);
      await waitFor(() => unmet().length === 0);
      expect(unmet()).toEqual([]);
    }
  });
});
