import { expect, test } from 'vitest';
import { freshRedis } from '../../testing/bench.ts';
import { replay } from '../../testing/dialogue.ts';

test("positions, distances and searches print as Redis's do", () => {
  const dialogue = [
    ['GEOADD g -9.1393 38.7223 lisbon -8.6291 41.1579 porto 179.9 -16.5 east -179.9 -16.5 west', 4],
    ['GEOPOS g lisbon nowhere', [['-9.13930267095565796', '38.72230020357074665'], null]],
    ['GEOHASH g porto', ['ez3f5ss6pk0']],
    ['GEODIST g lisbon porto mi', '170.4879'],
    [
      'GEORADIUS g -9 39 300 km WITHDIST WITHHASH DESC',
      [
        ['porto', '242.0814', 1967298935012058],
        ['lisbon', '33.1602', 1966377783327353],
      ],
    ],
    [
      'GEOSEARCH g FROMMEMBER east BYBOX 50 1 km WITHDIST ASC',
      [
        ['east', '0.0000'],
        ['west', '21.3294'],
      ],
    ],
    ['GEOSEARCHSTORE near g FROMLONLAT -8 41 BYRADIUS 500 km COUNT 1', 1],
    ['ZRANGE near 0 -1 WITHSCORES', ['porto', '1967298935012058']],
    ['GEOADD g 0 86 pole', { error: 'ERR invalid longitude,latitude pair 0.000000,86.000000' }],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});
