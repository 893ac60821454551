import { writeScene } from '#shared/cells/files/write-scene.ts';
import { toScene } from '#worker/cells/judge/layout.ts';
import { causeOf, type Failure } from '../judge-program.ts';

export interface SceneFile {
  name: string;
  text: string;
}

/** The scene that shows each failure, in their order. */
export function failureScenes(failures: readonly Failure[]): SceneFile[] {
  return failures.map((failure) => {
    const cause = causeOf(failure);
    const isFirst = failures.find((each) => causeOf(each) === cause) === failure;
    const { layout, queries } = failure.exhibit.trial;
    const name = isFirst ? `${cause}.txt` : `${cause}-${failure.topic}.txt`;
    return { name, text: writeScene(toScene(layout, queries)) };
  });
}
