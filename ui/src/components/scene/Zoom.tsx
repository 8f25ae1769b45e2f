import { Maximize, Minus, Plus } from 'lucide-preact';
import { memo } from 'preact/compat';
import { useState } from 'preact/hooks';
import { Button, IconButton } from '../controls';
import { ZOOM_STEP, type Viewport } from './viewport';

export const Zoom = memo(function Zoom({ viewport }: { viewport: Viewport }) {
  const [scale, setScale] = useState(viewport.scale);
  viewport.onZoom = setScale;
  return (
    <div class="scene-zoom" role="group" aria-label="Zoom">
      <IconButton
        icon={Minus}
        label="Zoom out (−, or Ctrl and the wheel)"
        onClick={() => viewport.zoom(1 / ZOOM_STEP)}
      />
      <Button class="quiet" title="Back to reading size" onClick={() => viewport.open()}>
        {Math.round(scale * 100)}%
      </Button>
      <IconButton icon={Plus} label="Zoom in (+, or Ctrl and the wheel)" onClick={() => viewport.zoom(ZOOM_STEP)} />
      <IconButton icon={Maximize} label="Fit the whole picture (0)" onClick={() => viewport.fit()} />
    </div>
  );
});
