import { exposeLab } from './expose-lab.ts';

exposeLab();
