import type { JSX } from "preact";
import { linkTo } from "../../state/route.ts";
import { PrimaryButton } from "../../widgets/controls.tsx";
import { Progress } from "../../widgets/progress.tsx";
import { useAsync } from "../../widgets/use-async.ts";
import type { Entry } from "../learn/lesson.ts";
import type { CourseProps } from "../learn/stage-link.ts";
import { Handout, sectionsOf } from "./handout.tsx";
import { TeachNav } from "./teach-nav.tsx";

export function HandoutPage({ course }: CourseProps): JSX.Element {
  const { title, entries, address, lesson } = course;
  const { value: sections, error, share = 0 } = useAsync((watch) => sectionsOf(entries, watch), [course]);
  if (error) throw error;
  const linkOf = ({ lesson, step }: Entry): string =>
    linkTo({ page: "lesson", ...address, lesson: lesson.id, step });
  return (
    <div class="flow teach">
      <TeachNav page="handout" address={address}>
        {!import.meta.env.IS_INLINE && (
          <a href={address.lesson ? `learn/${address.lesson}/` : "learn/"}>Pages for a syllabus</a>
        )}
        <PrimaryButton disabled={!sections} onClick={() => print()}>
          Print
        </PrimaryButton>
      </TeachNav>
      <article class="handout">
        <header>
          <h2 class="headline">{title}</h2>
          <p>{lesson?.about}</p>
        </header>
        {sections ? (
          <Handout sections={sections} linkOf={linkOf} />
        ) : (
          <Progress text="Drawing the pictures" share={share} />
        )}
      </article>
    </div>
  );
}
