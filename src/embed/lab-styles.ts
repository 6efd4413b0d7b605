// The styles and the fonts that only a widget with a lab needs. Importing this module adds them.
import { addFont } from '../ui/theme/fonts.ts';
import { LATER_FONTS } from '../ui/theme/later-fonts.ts';
import { bytesOfDataUrl } from './data-url.ts';
import { setSheets } from './styles.ts';

setSheets(
  import.meta.glob<string>(['../ui/**/*.css', '!../ui/{home,manual,deployment,playground,break-it}/**'], {
    query: '?inline',
    import: 'default',
    eager: true,
  }),
);
for (const font of LATER_FONTS) addFont(font, bytesOfDataUrl);
