"""What every feature uses: settings, the clock, errors, pacing, the job runner and telemetry."""
