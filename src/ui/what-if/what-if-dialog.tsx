import { type ReactElement, use, useState } from 'react';
import type { Variant } from '../../lab/scenario/variants.ts';
import type { Change } from '../../lab/what-if/change.ts';
import { WHAT_IF } from '../../shared/variants.ts';
import { NavigationContext } from '../app/use-navigation.ts';
import { Dialog } from '../common/dialog.tsx';
import { Tabs } from '../common/tabs.tsx';
import { useController, useFrame } from '../state/hooks.ts';
import { useKept } from '../storage/use-kept.ts';
import { defineText, useText } from '../text/text.ts';
import { ActionFields, useActionDraft } from './action-fields.tsx';
import { Suggestions, Variants } from './choices.tsx';
import { useStopComparing } from './use-stop-comparing.ts';
import './what-if-dialog.css';

const TEXT = defineText({
  en: {
    title: 'What if…',
    about: 'Change one thing. A second run plays beside this one, and gets everything else that you do.',
    tabs: { suggestions: 'Suggestions', setting: 'Any setting', action: 'An action', variants: 'Variants' },
    compare: 'Compare',
    setting: 'Setting',
    value: 'Value',
    settingHint:
      'Any directive of redis.conf or Sentinel will do, and so will a field of the scenario, such as sentinels or load.shop.timeout.',
    onScreen: 'The run beside this one:',
    adopt: 'Make it the main run',
    adoptHint: 'If you go on with that run, this one is kept under My work.',
    stop: 'Stop comparing',
  },
  zh: {
    title: '如果……',
    about: '只改变一件事。另一次运行会在旁边同步播放，你的其他操作也都会作用于它。',
    tabs: { suggestions: '建议', setting: '任意设置', action: '某个操作', variants: '变体' },
    compare: '对比',
    setting: '设置',
    value: '值',
    settingHint:
      '可以是 redis.conf 或哨兵的任意配置项，也可以是场景的字段，例如 sentinels 或 load.shop.timeout。',
    onScreen: '旁边的那次运行：',
    adopt: '设为主运行',
    adoptHint: '如果改用那次运行，本次运行会保留在“我的存档”中。',
    stop: '结束对比',
  },
});

type TabId = keyof (typeof TEXT)['en']['tabs'];

interface WhatIfDialogProps {
  /** The variant that is on the screen already. */
  beside: Variant | undefined;
  onClose: () => void;
}

/** Chooses the one thing that the other run does differently. */
export default function WhatIfDialog({ beside, onClose }: WhatIfDialogProps): ReactElement {
  const text = useText(TEXT);
  const controller = useController();
  const stopComparing = useStopComparing();
  const variants = useFrame(({ kept }) => kept.scenario.variants) ?? [];
  // Only the page keeps earlier work, and a lesson's captions are written for its own run.
  const isLesson = useFrame(({ scenario }) => scenario.lesson !== undefined);
  const canAdopt = use(NavigationContext) !== undefined && !isLesson;
  const [tab, setTab] = useState<TabId>('suggestions');
  const [problem, setProblem] = useState<string>();
  const [setting, setSetting] = useKept('whatIf.setting', '');
  const [value, setValue] = useKept('whatIf.value', '');
  const draft = useActionDraft(beside);

  const show = (name: string): void => controller.store.setState({ beside: name });
  const compare = (change: Change): Promise<void> =>
    controller.drawn(controller.session.setWhatIf(change).then(() => show(WHAT_IF)));
  const finish = (call: Promise<unknown>): void =>
    void call.then(onClose, (error: Error) => setProblem(error.message));
  const typed = { setting: { setting, value }, action: draft.change }[tab as string];
  const hasOthers = variants.some((each) => each.name !== beside?.name);
  const tabs = (Object.keys(text.tabs) as TabId[])
    .filter((id) => id !== 'variants' || hasOthers)
    .map((id) => ({ id, label: text.tabs[id] }));
  const submit = (change: Change): Promise<void> =>
    compare(change).then(() => (tab === 'setting' ? (setSetting(''), setValue('')) : undefined));

  return (
    <Dialog
      title={text.title}
      isWide
      submitLabel={text.compare}
      problem={problem}
      onSubmit={typed && (() => submit(typed))}
      onClose={onClose}
    >
      <p className="muted">{text.about}</p>
      <div className="what-if-tabs">
        <Tabs
          label={text.title}
          tabs={tabs}
          selected={tab}
          onSelect={(id) => (setTab(id), setProblem(undefined))}
        />
      </div>
      {tab === 'suggestions' && <Suggestions onChoose={(change) => finish(compare(change))} />}
      {tab === 'variants' && (
        <Variants
          variants={variants}
          shown={beside?.name}
          onChoose={(name) => finish(controller.drawn(Promise.resolve(show(name))))}
        />
      )}
      {tab === 'setting' && (
        <div className="what-if-fields">
          <label>
            {text.setting}
            <input
              className="field"
              placeholder="min-replicas-max-lag"
              autoCapitalize="none"
              spellCheck={false}
              value={setting}
              onChange={({ target }) => setSetting(target.value)}
            />
          </label>
          <label>
            {text.value}
            <input
              className="field"
              placeholder="2"
              autoCapitalize="none"
              spellCheck={false}
              value={value}
              onChange={({ target }) => setValue(target.value)}
            />
          </label>
          <p className="muted">{text.settingHint}</p>
        </div>
      )}
      {tab === 'action' && <ActionFields draft={draft} />}
      {beside && (!isLesson || beside.name === WHAT_IF) && (
        <div className="what-if-shown">
          <span>{text.onScreen}</span>
          {canAdopt && (
            <button
              type="button"
              className="button"
              onClick={() => {
                const adopting = controller.drawn(controller.session.adoptVariant(beside.name));
                // Only once the new run is on the page, or the old one would be kept with its comparison closed.
                finish(adopting.then(() => controller.store.setState({ beside: false })));
              }}
            >
              {text.adopt}
            </button>
          )}
          <button type="button" className="button" onClick={() => (stopComparing(beside.name), onClose())}>
            {text.stop}
          </button>
          {canAdopt && <p className="muted">{text.adoptHint}</p>}
        </div>
      )}
    </Dialog>
  );
}
