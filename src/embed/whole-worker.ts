// The lab's worker again. The build knows by this file's name that it must not split it.
import '../worker/widget-worker.ts';
