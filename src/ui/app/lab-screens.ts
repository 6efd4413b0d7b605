// All that draws a running lab. It is fetched beside the worker, so that the home page and the ring need neither.
export { cardPictureOf } from '../home/card-pictures.ts';
export { LiveLab } from '../home/live-lab.tsx';
export { Workbench } from './workbench.tsx';
