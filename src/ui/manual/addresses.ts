/** For each page of the site, the page of the manual that explains it, and perhaps a heading there. */
export const HELP_PATHS: Record<string, string | undefined> = {
  sentinel: 'failover',
  votes: 'failover/sentinel-votes',
  sync: 'sync',
  ring: 'placement',
  gossip: 'gossip',
  cluster: 'failover',
  growth: 'console/reshaping-a-cluster',
  stampede: 'caching/stampede',
  penetration: 'caching/penetration',
  avalanche: 'caching/avalanche',
  cache: 'caching/the-whole-shop',
  eviction: 'eviction',
  'hot-key': 'hot-key',
  locks: 'locks',
  redlock: 'locks/which-lock-survives-what',
  code: 'writing-code',
  'cache-code': 'writing-code/your-own-get',
  'lock-code': 'writing-code/your-own-lock',
  playground: 'console',
  lessons: 'lessons',
  lesson: 'lessons',
  challenges: 'challenges',
  challenge: 'challenges',
  import: 'importing',
  rehearsal: 'importing',
  run: 'lab',
  file: 'lab',
};

export function helpAddressOf(pageId: string): string {
  const path = HELP_PATHS[pageId];
  return path ? `#/help/${path}` : '#/help';
}
