import type { Bytes } from '../../../sim/bytes.ts';
import { INT32_MAX } from '../../protocol/numbers.ts';
import { ReplyError } from '../../protocol/reply.ts';
import { rangedArgument } from '../arguments.ts';
import type { Amendment } from '../command.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { type Bounds, metersBetween, type Polygon, RADIANS_PER_DEGREE } from './area.ts';
import type { Position } from './geohash.ts';
import { positionArguments } from './notation.ts';
import { type Options, type Query, SEARCH_OPTIONS } from './query.ts';
import { areaSearch } from './searching.ts';
import { angleOf, cosine, sine } from './trigonometry.ts';

const TOO_FEW_VERTICES = new ReplyError('ERR GEOSEARCH BYPOLYGON must have at least 3 vertices');

/** The mean of the vertices as points in space, brought back to the surface. */
export function centreOf(vertices: readonly Position[]): Position {
  let [x, y, z] = [0, 0, 0];
  for (const { longitude, latitude } of vertices) {
    const [east, north] = [longitude * RADIANS_PER_DEGREE, latitude * RADIANS_PER_DEGREE];
    const fromAxis = cosine(north);
    x += fromAxis * cosine(east);
    y += fromAxis * sine(east);
    z += sine(north);
  }
  return {
    longitude: angleOf(y, x) / RADIANS_PER_DEGREE,
    latitude: angleOf(z, Math.sqrt(x * x + y * y)) / RADIANS_PER_DEGREE,
  };
}

function boundsOf(vertices: readonly Position[]): Bounds {
  const bounds = { west: Infinity, east: -Infinity, south: Infinity, north: -Infinity };
  for (const { longitude, latitude } of vertices) {
    bounds.west = Math.min(bounds.west, longitude);
    bounds.east = Math.max(bounds.east, longitude);
    bounds.south = Math.min(bounds.south, latitude);
    bounds.north = Math.max(bounds.north, latitude);
  }
  return bounds;
}

/** From inside, a line due east crosses an odd number of edges. Edges are straight on a flat map. */
function isInside(vertices: readonly Position[], { longitude, latitude }: Position): boolean {
  let isOdd = false;
  let to = vertices[vertices.length - 1];
  for (const from of vertices) {
    if (from.latitude > latitude !== to.latitude > latitude) {
      const east =
        ((to.longitude - from.longitude) * (latitude - from.latitude)) / (to.latitude - from.latitude);
      if (longitude < east + from.longitude) isOdd = !isOdd;
    }
    to = from;
  }
  return isOdd;
}

function polygonOf(vertices: readonly Position[], centre: Position): Polygon {
  const bounds = boundsOf(vertices);
  const { west, east, south, north } = bounds;
  const metersTo = (longitude: number, latitude: number): number =>
    metersBetween(centre, { longitude, latitude });
  return {
    kind: 'polygon',
    bounds,
    reachMeters: Math.max(
      metersTo(west, south),
      metersTo(west, north),
      metersTo(east, south),
      metersTo(east, north),
    ),
    contains: (position) => isInside(vertices, position),
  };
}

function usePolygon(query: Query, [countArg, firstLongitude]: Bytes[]): void {
  const isOtherwiseBounded = query.shape ? query.shape.kind !== 'polygon' : query.centredBy !== undefined;
  if (isOtherwiseBounded) throw SYNTAX_ERROR;
  const count = rangedArgument(countArg, -INT32_MAX - 1, INT32_MAX, 'invalid number of vertices');
  if (count < 3) throw TOO_FEW_VERTICES;
  const values = [firstLongitude, ...query.takeValues(count * 2 - 1, TOO_FEW_VERTICES)];
  const vertices: Position[] = [];
  for (let index = 0; index < values.length; index += 2)
    vertices.push(positionArguments(query.client, values[index], values[index + 1]));
  query.centredBy = 'polygon';
  query.centre = centreOf(vertices);
  query.shape = polygonOf(vertices, query.centre);
}

const WITH_POLYGON: Options = { ...SEARCH_OPTIONS, BYPOLYGON: [2, usePolygon] };

function byPolygon(isStoring: boolean): Amendment {
  return ({ syntax, summary }) => ({
    syntax: syntax
      .replace(/<(FROMMEMBER.*?)>/, '[$1]')
      .replace('MI>>', 'MI> | BYPOLYGON num-vertices longitude latitude [longitude latitude ...]>'),
    summary: summary.replace('a circle or a box', 'a circle, a box or a polygon'),
    run: areaSearch(isStoring, WITH_POLYGON, 'BYRADIUS, BYBOX and BYPOLYGON'),
  });
}

export const polygonSearches = { geosearch: byPolygon(false), geosearchstore: byPolygon(true) };
