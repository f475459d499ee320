export default function ConversationPage(): null {
  return null;
}
