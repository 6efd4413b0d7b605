import type { Director, Storyboard } from '../storyboard.ts';

async function choose({ press }: Director, remedy: string) {
  await press('Remedy');
  await press(remedy);
}

async function enlarge({ page, lab }: Director) {
  await page.locator('.size-slider input').press('End');
  await lab.pause();
}

export default [
  {
    name: 'stampede',
    route: 'stampede',
    async play(director) {
      const { lab, press, frame } = director;
      await lab.advance(2000);
      await frame('before');
      await press('Expire the hot key');
      await lab.advance(2420);
      await frame('during');
      await lab.advance(1580);
      await frame('after');
      await choose(director, 'Logical expiry');
      await frame('logical-expiry');
      await choose(director, 'Refresh ahead');
      await frame('refresh-ahead');
    },
  },
  {
    name: 'stampede-large',
    route: 'stampede',
    async play(director) {
      const { lab, press, frame } = director;
      await enlarge(director);
      await press('Expire the hot key');
      await lab.advance(5000);
      await frame('after');
    },
  },
  {
    name: 'penetration',
    route: 'penetration',
    async play(director) {
      const { lab, press, frame } = director;
      await lab.advance(4000);
      await frame('before');
      await press('Ask for missing ids');
      await lab.advance(1000);
      await frame('during');
      await lab.advance(5000);
      await frame('after');
      await press('New id each time');
      await lab.advance(6000);
      await frame('new-ids');
      await choose(director, 'Bloom filter, 1 hash');
      await frame('bloom');
    },
  },
  {
    name: 'penetration-large',
    route: 'penetration',
    async play(director) {
      const { lab, press, frame } = director;
      await enlarge(director);
      await choose(director, 'Bloom filter');
      await press('New id each time');
      await lab.advance(1500);
      await frame('after');
    },
  },
  {
    name: 'avalanche',
    route: 'avalanche',
    async play(director) {
      const { lab, press, frame } = director;
      await lab.advance(3000);
      await press('Expire everything');
      await lab.advance(1000);
      await frame('before');
      await lab.advance(2300);
      await frame('during');
      await lab.advance(6500);
      await frame('after');
      await choose(director, 'Rate limit');
      await frame('rate-limit');
      await choose(director, 'Failover');
      await lab.advance(3000);
      await press('Kill Redis');
      await lab.advance(8000);
      await frame('redis-dies');
    },
  },
  {
    name: 'avalanche-large',
    route: 'avalanche',
    async play(director) {
      const { lab, press, frame } = director;
      await enlarge(director);
      await press('Expire everything');
      await lab.advance(9700);
      await frame('after');
    },
  },
  {
    name: 'cache',
    route: 'cache',
    async play({ lab, press, frame }) {
      await lab.advance(500);
      await frame('before');
      await press('Expire everything');
      await lab.advance(3300);
      await frame('during');
      await lab.advance(1000);
      await frame('after');
    },
  },
] satisfies Storyboard[];
