/** What other features use of the graphs. */
export { onConnect } from './connect';
export { BLANK, FittedScene } from './fitting';
export { Legend } from './Legend';
export { currentLens, defineBadge, defineLens, lensId } from './lenses';
export { SceneCanvas } from './SceneCanvas';
export { follow, openIn, requestOf, selectedTarget, shownRequest, showRequest, TITLES } from './state';
export { Viewport } from './viewport';
export { Zoom } from './Zoom';
