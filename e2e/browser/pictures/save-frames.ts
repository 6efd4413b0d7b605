// npm run docs -- frames FOLDER [STORYBOARD…]. Saves the pictures' frames to be looked at, and prints what is illegible.
import { Command, Option } from 'commander';
import { withBuiltPage } from './built-page.ts';
import { labelFaultsOn, leastPixelsOn } from './inspection.ts';
import { type ScreenName, SCREENS, switchTo } from './screens.ts';
import { allStoryboards, playStoryboard } from './storyboard.ts';

const command = new Command('npm run docs -- frames')
  .argument('<folder>')
  .argument('[storyboards...]', 'all of them, if none is named')
  .addOption(new Option('--on <screens...>').choices(Object.keys(SCREENS)).default(Object.keys(SCREENS)))
  .option('--bare', 'save the picture alone, without its title, buttons or caption')
  .parse();
const [folder, ...names] = command.args;
const { on, bare } = command.opts<{ on: ScreenName[]; bare?: boolean }>();

await withBuiltPage(async (newPage) => {
  for (const storyboard of await allStoryboards()) {
    if (names.length > 0 && !names.includes(storyboard.name)) continue;
    const page = await newPage();
    page.on('pageerror', (error) => console.log(`${storyboard.name}: ${error}`));
    let count = 0;
    await playStoryboard(page, storyboard, async (frame) => {
      count++;
      for (const name of on) {
        await switchTo(page, SCREENS[name]);
        // Or a caption that follows the scrolling would lie across a tall picture.
        await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
        const path = `${folder}/${storyboard.name}-${count}-${frame}.${name}.png`;
        await (bare
          ? page.locator('.view').first().screenshot({ path })
          : page.screenshot({ path, fullPage: true }));
        console.log([path, ...(await labelFaultsOn(page, leastPixelsOn(SCREENS[name])))].join('\n  '));
      }
      await switchTo(page, SCREENS.laptop);
    });
    await page.close();
  }
});
