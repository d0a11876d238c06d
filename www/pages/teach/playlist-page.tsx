// A lecturer picks and orders steps here. The address always holds the playlist, so Back undoes a change.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../../io/writers/download.ts";
import { MOST_TITLE_LETTERS } from "../../io/writers/quiz/formats.ts";
import { linkTo, type Route } from "../../state/route.ts";
import { Action } from "../../widgets/action.tsx";
import { Button, Checkbox, LinkButton } from "../../widgets/controls.tsx";
import { type Course, courseOfPlaylist } from "../learn/course.ts";
import { type Entry, entriesOf, headingOf, LESSONS, type Lesson, numberedTitle } from "../learn/lesson.ts";
import { lengthOf, minutesOf } from "../learn/minutes.ts";
import { nameOf, PLAYLISTS, storedPlaylist } from "../learn/playlist.ts";
import type { CourseProps } from "../learn/stage-link.ts";
import { CopyLink, TeachNav, visited } from "./teach-nav.tsx";

const STARTS = { short: "Five minutes", lecture: "One lecture", everything: "Everything" };
const UNTITLED = "My playlist";

type ListProps = { entries: Entry[]; onChange?(entries: Entry[]): void };

function Chosen({
  course: { entries, address },
  onChange,
}: Pick<ListProps, "onChange"> & { course: Course }): JSX.Element {
  const [list, pressed] = [useRef<HTMLOListElement>(null), useRef<[row: number, button: number]>(undefined)];
  // A row that moves or goes loses the focus, which a keyboard needs for the next press.
  useLayoutEffect(() => {
    const [row = -1, button = 0] = pressed.current ?? [];
    list.current?.children[Math.min(row, entries.length - 1)]?.querySelectorAll("button")[button]?.focus();
    pressed.current = undefined;
  }, [entries]);
  const buttons = (entry: Entry, at: number): JSX.Element[] => {
    const others = entries.toSpliced(at, 1);
    const actions = [
      ["Move up", "↑", Math.max(at - 1, 0)],
      ["Move down", "↓", at + 1],
      ["Remove", "×"],
    ] as const;
    return actions.map(([name, sign, to], button) => {
      const onClick = (): void => {
        pressed.current = [to ?? at, button];
        onChange?.(to === undefined ? others : others.toSpliced(to, 0, entry));
      };
      return (
        <Button key={name} aria-label={`${name}: ${headingOf(entry)}`} title={name} onClick={onClick}>
          {sign}
        </Button>
      );
    });
  };
  return (
    <ol ref={list} class="chosen" aria-label="Steps of the playlist">
      {entries.map((entry, at) => (
        <li key={nameOf(entry)}>
          <small>{Math.round(minutesOf(entries.slice(0, at)))} min</small>
          <span>
            <a href={linkTo({ page: "lesson", ...address, lesson: entry.lesson.id, step: entry.step })}>
              {headingOf(entry)}
            </a>{" "}
            {entry.lesson !== entries[at - 1]?.lesson && <small>{numberedTitle(entry.lesson)}</small>}
          </span>
          {onChange && buttons(entry, at)}
        </li>
      ))}
    </ol>
  );
}

function Offered({ lesson, entries, onChange }: Required<ListProps> & { lesson: Lesson }): JSX.Element {
  const [all, has] = [entriesOf(lesson), (entry: Entry) => entries.map(nameOf).includes(nameOf(entry))];
  // A step goes beside its nearest neighbour from the same lesson, or else to the end.
  const added = (list: Entry[], entry: Entry): Entry[] => {
    const places = all.map((other) => list.map(nameOf).indexOf(nameOf(other)));
    const before = places.slice(0, all.indexOf(entry)).findLast((place) => place >= 0);
    return list.toSpliced(
      before === undefined ? (places.find((place) => place >= 0) ?? list.length) : before + 1,
      0,
      entry,
    );
  };
  const pick = (picked: Entry[], isOn: boolean): void =>
    onChange(
      isOn
        ? picked.filter((entry) => !has(entry)).reduce(added, entries)
        : entries.filter((entry) => !picked.map(nameOf).includes(nameOf(entry))),
    );
  return (
    <details>
      <summary>
        {numberedTitle(lesson)}{" "}
        <small>
          {all.filter(has).length} of {all.length}
        </small>
      </summary>
      {all.map((entry) => (
        <Checkbox key={entry.step} checked={has(entry)} onChange={(isOn) => pick([entry], isOn)}>
          {headingOf(entry)} <small>{minutesOf([entry]).toFixed(1)} min</small>
        </Checkbox>
      ))}
      <LinkButton onClick={() => pick(all, !all.every(has))}>
        {all.every(has) ? "Remove" : "Add"} the whole lesson
      </LinkButton>
    </details>
  );
}

export function PlaylistPage({ store: { host }, route, course: linked }: CourseProps): JSX.Element {
  const [edit, setEdit] = useState<{ route: object; course: Course; typed: string }>();
  const { course, typed } = edit?.route === route ? edit : { course: linked, typed: linked.title };
  const { entries, address } = course;
  const change = (typed: string, entries: Entry[]): Route => {
    const course = courseOfPlaylist({ title: typed.trim() || UNTITLED, entries });
    setEdit({ route, course, typed });
    return { page: "teach", ...course.address };
  };
  const rename = (typed: string): void => {
    const renamed = change(typed, entries);
    host.replaceSoon(() => renamed);
  };
  visited.playlist = address.playlist ?? visited.playlist;
  // A built-in title says how long its playlist is, which a change makes untrue.
  const isBuiltIn = [...PLAYLISTS.values()].some(({ title }) => title === typed);
  // The steps of a lecturer's own lesson are changed in its file.
  const setEntries = course.files
    ? undefined
    : (entries: Entry[]): void => host.go(change(isBuiltIn ? UNTITLED : typed, entries));
  const save = (): void => download("playlist.json", [JSON.stringify(storedPlaylist(course), null, 2), "\n"]);
  return (
    // A click may leave the page, so the address that Back returns to is brought up to date first.
    <article class="flow teach" onClickCapture={host.currentLink}>
      <TeachNav page="teach" address={address} />
      <p class="options presets">
        Start from
        {Object.entries(STARTS).map(([playlist, text]) => (
          <Button
            key={playlist}
            aria-pressed={address.playlist === playlist}
            onClick={() => host.go({ page: "teach", playlist })}
          >
            {text}
          </Button>
        ))}
        <Button
          onClick={() =>
            host.go({ page: "teach", ...courseOfPlaylist({ title: UNTITLED, entries: [] }).address })
          }
        >
          No steps
        </Button>
      </p>
      <div class="options summing">
        <input
          type="text"
          aria-label="Title"
          maxLength={MOST_TITLE_LETTERS}
          readOnly={!setEntries}
          value={typed}
          onInput={({ currentTarget }) => rename(currentTarget.value)}
        />
        <b role="status" data-value="length">
          {lengthOf(entries)}
        </b>
        {entries.length > 0 && (
          <span class="options">
            <a class="button primary" href={linkTo({ page: "lesson", ...address, present: true })}>
              Present
            </a>
            {setEntries && (
              <CopyLink text="Copy the link" host={host} route={{ page: "lesson", ...address }} />
            )}
            {setEntries && <Action text="Save the playlist" run={save} />}
          </span>
        )}
      </div>
      <div class="columns">
        <section class="flow">
          <h2>
            In this order <small>with the minute at which each step starts</small>
          </h2>
          {entries.length === 0 && <p>Open a lesson in the list, and tick its steps.</p>}
          <Chosen course={course} onChange={setEntries} />
        </section>
        {setEntries && (
          <section class="flow offered">
            <h2>
              Add steps{" "}
              <small>
                Only this page's address holds your changes, so copy the link or save the playlist.
              </small>
            </h2>
            {LESSONS.map((lesson) => (
              <Offered key={lesson.id} lesson={lesson} entries={entries} onChange={setEntries} />
            ))}
          </section>
        )}
      </div>
    </article>
  );
}
