import { name } from '../scenario/fields.ts';
import { ANY } from '../scenario/inventory.ts';
import { defineAction } from './action.ts';

/** A machine's power. The machine is given by its own name, or by that of a member on it. */
export const POWER_ACTIONS = {
  powerOff: defineAction({
    fields: { powerOff: name },
    kind: 'fault',
    check: ({ powerOff }, review) => review.expectName('powerOff', powerOff, ANY),
    strikes: ({ powerOff }, world) => world.membersOn(world.machineOf(powerOff)),
    apply({ powerOff }, world) {
      const machine = world.machineOf(powerOff);
      for (const member of world.membersOn(machine)) member.finishLaunching();
      world.simulation.powerOff(machine);
    },
  }),

  powerOn: defineAction({
    fields: { powerOn: name },
    kind: 'remedy',
    check: ({ powerOn }, review) => review.expectName('powerOn', powerOn, ANY),
    strikes: ({ powerOn }, world) => world.membersOn(world.machineOf(powerOn)),
    apply({ powerOn }, world) {
      const machine = world.machineOf(powerOn);
      world.simulation.powerOn(machine);
      for (const member of world.membersOn(machine)) {
        if (member.down?.fate === 'unpowered') member.start();
        else member.wakeSupervisor();
      }
    },
  }),
};
