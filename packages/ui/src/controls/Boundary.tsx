import { Component, type ReactNode } from 'react';

interface BoundaryProps {
  fallback(error: unknown): ReactNode;
  children: ReactNode;
}

/** Keeps a failure to render from taking the window with it. React offers this only to classes. */
export class Boundary extends Component<BoundaryProps, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error });

  override render() {
    return this.state.error ? this.props.fallback(this.state.error) : this.props.children;
  }
}
