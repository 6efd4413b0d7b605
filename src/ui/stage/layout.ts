import { group, sort } from 'd3';
import type { Size } from '../common/use-size.ts';
import { grid, ring } from './crowd-layouts.ts';
import { stylesFor } from './styles.ts';
import { type ClientPlace, tiers } from './tiers.ts';

/** What fixes a member's place. A failover changes none of it, so it moves nobody. */
export interface Occupant {
  name: string;
  kind: 'server' | 'sentinel' | 'client';
  /** A server with none, such as a database, stands after the shards. */
  shard: number | undefined;
  beganAsReplica: boolean;
  zone?: string;
}

export interface Point {
  x: number;
  y: number;
}

/** A rectangle whose `x` and `y` are its centre. */
export interface Box extends Point, Size {}

/** `full` has room for figures; `compact` for a role, a value and a status; `tile` for a name; `dot` only for colour. */
export type Density = 'full' | 'compact' | 'tile' | 'dot';

/** Where one card stands, and how much it can say. */
export interface Place extends Box {
  density: Density;
  /** The size of its type, in multiples of the smallest. */
  scale: number;
  /** How wide the status beneath it and the tag above it may be. */
  wordsWidth: number;
}

export interface ZoneBox extends Size {
  zone: string;
  left: number;
  top: number;
}

export interface Layout {
  /** How much a server's card says, and how large it is. */
  density: Density;
  card: Size;
  /** The height of the whole stage. */
  height: number;
  em: number;
  places: Map<string, Place>;
  /** The names of the cards that are as wide as they are tall. */
  round: ReadonlySet<string>;
  zones?: ZoneBox[];
}

/** The part of the stage that cards may use. */
export interface Room extends Size {
  left: number;
  top: number;
  em: number;
}

export interface Needs {
  isCluster: boolean;
  /** Cards have a line for their load. */
  hasFigures: boolean;
  /** A label or a host stands above some of them. */
  hasTags: boolean;
}

export interface Groups {
  sentinels: string[];
  clients: string[];
  /** The servers of each shard, with those that began as replicas last. */
  shards: string[][];
}

/** Below this width, a client beside its master would leave no room for the line between them. */
const NARROW_EM = 34;

/** The roomiest arrangement in which nothing overlaps. */
export function placeAll(occupants: readonly Occupant[], room: Room, needs: Needs): Map<string, Place> {
  const groups = groupsOf(occupants);
  const { worded, tile } = stylesFor(needs);
  // Sentinels take a row of their own, which may leave no room for a row of clients.
  const beside: ClientPlace[] =
    room.width < NARROW_EM * room.em ? ['above', 'flanking'] : ['flanking', 'above'];
  const clientPlaces: ClientPlace[] = groups.sentinels.length > 0 ? [...beside, 'left'] : ['above', 'left'];
  const attempts = [
    ...worded.flatMap((style) => clientPlaces.map((at) => () => tiers(groups, room, style, at))),
    ...clientPlaces.map((at) => () => tiers(groups, room, tile, at)),
    ...(needs.isCluster ? [() => ring(groups, room, tile)] : []),
  ];
  for (const attempt of attempts) {
    const places = attempt();
    if (places) return places;
  }
  return grid(groups, room);
}

export function layoutOf(
  occupants: readonly Occupant[],
  placed: Map<string, Place>,
  { height, em }: Pick<Layout, 'height' | 'em'>,
): Layout {
  const places = new Map(occupants.map(({ name }) => [name, placed.get(name) as Place]));
  const typical = places.get(
    (occupants.find(({ kind }) => kind === 'server') ?? occupants.at(0))?.name ?? '',
  );
  return {
    density: typical?.density ?? 'full',
    card: { width: typical?.width ?? 0, height: typical?.height ?? 0 },
    height,
    em,
    places,
    round: new Set([...places].flatMap(([name, place]) => (place.width === place.height ? name : []))),
  };
}

export function hasWords({ density }: { density: Density }): boolean {
  return density === 'full' || density === 'compact';
}

export function groupsOf(occupants: readonly Occupant[]): Groups {
  const namesOf = (kind: Occupant['kind']): string[] =>
    occupants.filter((occupant) => occupant.kind === kind).map(({ name }) => name);
  const servers = occupants.filter(({ kind }) => kind === 'server');
  const shards = group(
    sort(
      servers,
      ({ shard }) => shard ?? Infinity,
      ({ beganAsReplica }) => beganAsReplica,
    ),
    ({ name, shard }) => shard ?? name,
  );
  return {
    sentinels: namesOf('sentinel'),
    clients: namesOf('client'),
    shards: [...shards.values()].map((shard) => shard.map(({ name }) => name)),
  };
}
