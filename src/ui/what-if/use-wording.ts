import type { Step } from '../../lab/scenario/action-schema.ts';
import type { Difference, SettingDifference, StepDifference } from '../../lab/what-if/differences.ts';
import { countOf, formatBareStep, formatClock, formatCount, formatStep } from '../common/format.ts';
import { defineText, useText } from '../text/text.ts';
import { SETTING_TEXT } from './setting-text.ts';

/** The actions that name one member and nothing else, so that one can stand in for another. */
export const SIMPLE_VERBS = ['kill', 'pause', 'powerOff', 'stop', 'restart', 'resume', 'powerOn'] as const;
export type SimpleVerb = (typeof SIMPLE_VERBS)[number];

const LONGEST_QUOTE = 48;
/** The start of a setting's path that names one load or one kind of caller. */
const NAMED_GROUP = /^(load|app\.traffic)\.([^.]+)/;

const TEXT = defineText({
  en: {
    done: {
      kill: 'killed',
      pause: 'frozen',
      powerOff: 'powered off',
      stop: 'shut down',
      restart: 'restarted',
      resume: 'woken',
      powerOn: 'powered on',
    },
    happens: (name: string, done: string, at: string) => `${name} is ${done} at ${at}`,
    doesNotHappen: (name: string, done: string, at: string) => `${name} is not ${done} at ${at}`,
    cut: (at: string) => `the network is cut at ${at}`,
    notCut: (at: string) => `the network is not cut at ${at}`,
    heals: (at: string) => `the network heals at ${at}`,
    doesNotHeal: (at: string) => `the network does not heal at ${at}`,
    expires: (what: string, at: string, happens: boolean) =>
      `${!happens ? 'nothing is' : what === 'hot' ? 'the hot key is' : 'all items are'} made to expire at ${at}`,
    rush: (key: string, rate: number) => `“${key}” gets ${countOf(rate, 'read')} a second`,
    other: (step: string, at: string) => `“${step}” is done at ${at}`,
    notOther: (step: string, at: string) => `“${step}” is not done at ${at}`,
    is: (name: string, value: string) => `${name} is ${value}`,
    off: 'off',
    on: 'on',
    frozen: 'A killed server closes its connections. A frozen one keeps them open, and says nothing.',
    cooler: 'A queue grows only while requests come faster than the server can answer.',
    leftOut: 'This shows what that one action changed.',
  },
  zh: {
    done: {
      kill: '被模拟宕机',
      pause: '被冻结',
      powerOff: '被断电',
      stop: '被关闭',
      restart: '被重启',
      resume: '被唤醒',
      powerOn: '被通电',
    },
    happens: (name, done, at) => `${name} 在 ${at} ${done}`,
    doesNotHappen: (name, done, at) => `${name} 在 ${at} 没有${done}`,
    cut: (at) => `网络在 ${at} 被切断`,
    notCut: (at) => `网络在 ${at} 没有被切断`,
    heals: (at) => `网络在 ${at} 恢复`,
    doesNotHeal: (at) => `网络在 ${at} 没有恢复`,
    expires: (what, at, happens) =>
      `在 ${at} ${happens ? '' : '没有'}让${what === 'hot' ? '热点 key ' : '所有缓存项'}过期`,
    rush: (key, rate) => `“${key}”每秒被读 ${formatCount(rate)} 次`,
    other: (step, at) => `在 ${at} 执行“${step}”`,
    notOther: (step, at) => `在 ${at} 不执行“${step}”`,
    is: (name, value) => `${name} 为 ${value}`,
    off: '关',
    on: '开',
    frozen: '宕机的服务器会关闭连接。被冻结的服务器保持连接，却一言不发。',
    cooler: '只有请求来得比服务器处理得快，队列才会变长。',
    leftOut: '可以看出这一个操作改变了什么。',
  },
});

export function simpleVerbOf(step: Step): SimpleVerb | undefined {
  return Object.keys(step).length === 2 ? SIMPLE_VERBS.find((verb) => verb in step) : undefined;
}

export interface Wording {
  /** Such as "m1 is killed at 2.0 s". */
  ofStep: (step: Step) => string;
  /** What holds in the variant, as a clause. */
  changed: (difference: Difference) => string;
  /** What holds in the main run, if one thing does. */
  original: (difference: Difference) => string | undefined;
  /** Why it is worth trying. */
  about: (difference: Difference) => string | undefined;
}

/** Puts what sets two runs apart into a beginner's words. */
export function useWording(): Wording {
  const text = useText(TEXT);
  const settings = useText(SETTING_TEXT);
  const clause = (step: Step, happens: boolean, decimals = 1): string => {
    const [verb, at] = [simpleVerbOf(step), formatClock(step.at, decimals)];
    if (verb) {
      const name = (step as unknown as Record<SimpleVerb, string>)[verb];
      return (happens ? text.happens : text.doesNotHappen)(name, text.done[verb], at);
    }
    if ('cut' in step) return (happens ? text.cut : text.notCut)(at);
    if ('heal' in step) return (happens ? text.heals : text.doesNotHeal)(at);
    if ('expire' in step) return text.expires(step.expire, at, happens);
    const spelt = formatBareStep(step);
    const quote = spelt.length > LONGEST_QUOTE ? `${spelt.slice(0, LONGEST_QUOTE)}…` : spelt;
    return (happens ? text.other : text.notOther)(quote, at);
  };
  const ofSteps = (step: Step | undefined, other: Step | undefined): string => {
    if (!step) return clause(other as Step, false);
    if ('hotKey' in step && other && 'hotKey' in other && other.at === step.at)
      return text.rush(step.hotKey, step.rate);
    // Two times that differ must not read the same.
    const isClose = other !== undefined && other.at !== step.at && Math.abs(other.at - step.at) < 100;
    return clause(step, true, isClose ? 3 : 1);
  };
  const wordingOf = (setting: string): (typeof settings)[string] =>
    settings[setting.replace(NAMED_GROUP, '$1.*')];
  const ofSetting = ({ setting }: SettingDifference, value: unknown): string => {
    const name = setting.replace(/^(topology\.(nodes\.|config\.|sentinelConfig\.)?|app\.remedies\.)/, '');
    const spelt = value === undefined ? text.off : formatStep(value).replace(/^\{\s*\}$/, text.on);
    return wordingOf(setting)?.[0](value, NAMED_GROUP.exec(setting)?.[2] ?? '') ?? text.is(name, spelt);
  };
  return {
    ofStep: (step) => clause(step, true),
    changed: (each) => (isSetting(each) ? ofSetting(each, each.to) : ofSteps(each.to, each.from)),
    original(each) {
      if (isSetting(each)) return each.from === undefined ? undefined : ofSetting(each, each.from);
      return each.from && !each.isAbsent ? ofSteps(each.from, each.to) : undefined;
    },
    about(each) {
      if (isSetting(each)) return wordingOf(each.setting)?.[1];
      if (!each.to) return text.leftOut;
      return 'hotKey' in each.to ? text.cooler : text.frozen;
    },
  };
}

function isSetting(difference: Difference): difference is SettingDifference {
  return 'setting' in difference;
}

export function isAbsent(difference: Difference): difference is StepDifference & { from: Step } {
  return !isSetting(difference) && difference.isAbsent === true;
}
