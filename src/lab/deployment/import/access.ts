import { ADDRESS_WHY } from './address-reasons.ts';
import type { Instance } from './instance.ts';
import { isGuarded } from './passwords.ts';
import { WHY } from './reasons.ts';
import type { Report } from './report.ts';
import { spelt } from './settings.ts';
import { isLoopbackName } from './site.ts';

/**
 * The node whose loopback the clients must share: where the nodes know each other only as 127.0.0.1,
 * that is the address which they give their clients too.
 */
export function clientsBeside(nodes: readonly Instance[]): Instance | undefined {
  const [first, ...others] = nodes.filter(({ isSpare, isSentinel }) => !isSpare && !isSentinel);
  if (!first || !others.every((other) => other.sharesStackWith(first))) return undefined;
  const isShared = first.isBridged ? others.length > 0 : first.site.usesLoopback;
  return isShared ? first : undefined;
}

/** Settles `bind` and protected mode, whose default differs by build, and warns where they shut others out. */
export function readAccess(instance: Instance, nodes: readonly Instance[], report: Report): void {
  const { config, flags, isBridged, site } = instance;
  const [bind, guard] = [instance.last('bind'), instance.last('protected-mode')];
  const [place, subject] = guard ? [guard, spelt(guard)] : [instance.place, 'protected-mode'];
  const isSetOn = guard
    ? guard.values[0].toLowerCase() === 'yes'
    : instance.isProtectedByDefault && !instance.isSentinel;
  const isLifted = bind !== undefined && (instance.isOlderThan(7, 0) || instance.isOfAnyRelease);
  const isOn = isSetOn && !isLifted;
  const isShut = bind?.values.every(isLoopbackName) ?? false;
  // The lab's own nodes have it off, so only `yes` needs saying.
  for (const each of [config, flags]) delete each['protected-mode'];
  if (isSetOn && isLifted && instance.isOfAnyRelease && !isGuarded(instance))
    report.add('unknown', bind, spelt(bind), WHY.onlyBefore('7.0'));
  else if (isSetOn && isLifted) report.add('assumed', place, subject, ADDRESS_WHY.lifted);

  const hasPeers = nodes.some(({ upstream, slots, isSentinel }) => upstream ?? slots ?? isSentinel);
  if (!hasPeers && !isBridged && site.hosts.length === 0) {
    for (const each of [config, flags]) delete each.bind;
    if (bind && isShut) report.add('assumed', bind, spelt(bind), ADDRESS_WHY.local);
    else if (guard && isOn && !isGuarded(instance)) report.add('assumed', place, subject, ADDRESS_WHY.local);
    return;
  }
  if (isOn) (guard?.isFlag && instance.hasConfigFile ? flags : config)['protected-mode'] = 'yes';
  if (clientsBeside(nodes)?.sharesStackWith(instance)) return;
  if (bind && isShut) report.add('warning', bind, spelt(bind), ADDRESS_WHY.loopbackOnly);
  else if (isOn && !isGuarded(instance)) report.add('warning', place, subject, ADDRESS_WHY.protectedMode);
}
