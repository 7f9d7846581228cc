interface Props {
  label: string;
  name: string;
  of: [value: string | number, label: string][];
}

/** A labelled `select` for a form. The first choice is the default. */
export function Choice({ label, name, of }: Props) {
  return (
    <label>
      {label}
      <select name={name}>
        {of.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
