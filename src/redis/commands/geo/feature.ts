import type { Feature } from '../../server/feature.ts';
import type { CommandSpec } from '../command.ts';
import { commandGroup } from '../group.ts';
import { key, keyAfter } from '../key-specs.ts';
import { GROW, READ } from '../spec-parts.ts';
import { geoadd, geodist, geohash, geopos } from './members.ts';
import { COMMON_OPTIONS, STORING_RADIUS_OPTIONS } from './query.ts';
import { areaSearch, radiusSearch } from './searching.ts';

const UNIT = '<M | KM | FT | MI>';
const ORDER = '[ASC | DESC] [COUNT count [ANY]]';
const LISTING = `${ORDER} [WITHCOORD] [WITHDIST] [WITHHASH]`;
const AREA = `<FROMMEMBER member | FROMLONLAT longitude latitude> <BYRADIUS radius ${UNIT} | BYBOX width height ${UNIT}>`;

/** The command, and its twin that cannot store and so may run on a replica. */
function radiusCommands(name: string, centredBy: 'member' | 'position', centre: string): CommandSpec[] {
  const optionsAt = centredBy === 'member' ? 5 : 6;
  const syntax = `key ${centre} radius ${UNIT} ${LISTING}`;
  const destinations = ['STORE', 'STOREDIST'].map((word) => keyAfter(word, optionsAt, 'OW update'));
  return [
    {
      ...GROW,
      name,
      arity: -optionsAt,
      keys: [...READ.keys, ...destinations],
      syntax: `${syntax} [STORE key | STOREDIST key]`,
      summary: `Lists or stores the members within a distance of a ${centredBy}.`,
      run: radiusSearch(centredBy, STORING_RADIUS_OPTIONS),
    },
    {
      ...READ,
      name: `${name}_ro`,
      arity: -optionsAt,
      syntax,
      summary: `Lists the members within a distance of a ${centredBy}.`,
      run: radiusSearch(centredBy, COMMON_OPTIONS),
    },
  ];
}

const commands: CommandSpec[] = [
  {
    ...GROW,
    name: 'geoadd',
    arity: -5,
    keys: [key(1, 'RW update')],
    syntax: 'key [NX | XX] [CH] longitude latitude member [longitude latitude member ...]',
    summary: 'Adds members at positions on the Earth.',
    run: geoadd,
  },
  {
    ...READ,
    name: 'geopos',
    arity: -2,
    syntax: 'key [member ...]',
    summary: 'Reads positions.',
    run: geopos,
  },
  {
    ...READ,
    name: 'geohash',
    arity: -2,
    syntax: 'key [member ...]',
    summary: 'Reads positions as geohashes.',
    run: geohash,
  },
  {
    ...READ,
    name: 'geodist',
    arity: -4,
    syntax: 'key member1 member2 [M | KM | FT | MI]',
    summary: 'Measures the distance between two members.',
    run: geodist,
  },
  {
    ...READ,
    name: 'geosearch',
    arity: -7,
    syntax: `key ${AREA} ${LISTING}`,
    summary: 'Lists the members in a circle or a box.',
    run: areaSearch(false),
  },
  {
    ...GROW,
    name: 'geosearchstore',
    arity: -8,
    keys: [key(1, 'OW update'), key(2, 'RO access')],
    syntax: `destination source ${AREA} ${ORDER} [STOREDIST]`,
    summary: 'Stores the members in a circle or a box.',
    run: areaSearch(true),
  },
  ...radiusCommands('georadius', 'position', 'longitude latitude'),
  ...radiusCommands('georadiusbymember', 'member', 'member'),
];

export const geo: Feature = { commands: [commandGroup('geo', 'geo', commands)] };
