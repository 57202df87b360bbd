import './styles.css';

export { mount } from './frame/mount.tsx';
