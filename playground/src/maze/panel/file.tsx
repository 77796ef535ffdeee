// The panel's section for opening a map, and for taking it away.

import { Code, Download, FolderOpen, Image } from "lucide-preact";
import { savePicture } from "../../stage/picture";
import { Earlier } from "../../store/earlier";
import { Button, Section } from "../../ui/controls";
import { CodeDialog, isCodeOpen } from "../code/dialog";
import { addFiles } from "../files/open";
import { isSaving, saveMap } from "../files/save";
import { panes } from "../paint/painters";
import { lattice } from "../state";

function saveMapPicture(): void {
  const painters = panes.value.map(({ picture }) => picture.value);
  savePicture("maze.png", lattice.value.bounds, painters);
}

export function FileSection() {
  return (
    <Section title="Files">
      <div class="row">
        <Button label="Open" icon={FolderOpen} onClick={addFiles} />
        <Button
          label="Save"
          icon={Download}
          disabled={isSaving.value}
          onClick={() => void saveMap()}
        />
        <Button label="Picture" icon={Image} onClick={saveMapPicture} />
      </div>
      <Button label="Code for this route" icon={Code} onClick={() => (isCodeOpen.value = true)} />
      <p class="hint">Drop or paste text, a table, a picture, or a Tiled, LDtk or ROS map.</p>
      <Earlier tab="maze" label="Earlier maps" />
      {isCodeOpen.value && <CodeDialog />}
    </Section>
  );
}
