export default function NewChatPage(): null {
  return null;
}
